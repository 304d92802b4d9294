import TrigpointAPI

/// What a request that is safe to repeat has made, or had made before.
struct Creation<Value: Sendable>: Sendable {
    let value: Value
    let isRepeat: Bool
}

extension Problem {
    static func idReused(for thing: String) -> Problem {
        .init(409, .idReused, "Id already used", "Another \(thing) has that id. Send this one under a new id.")
    }
}
