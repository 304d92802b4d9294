import TrigpointAPI

/// The result of an idempotent create request: the value, and whether an earlier request had already created it.
package struct CreationResult<Value: Sendable>: Sendable {
    package let value: Value
    package let isRepeat: Bool

    package init(value: Value, isRepeat: Bool) {
        self.value = value
        self.isRepeat = isRepeat
    }
}

extension Problem {
    package static func idReused(for thing: String) -> Problem {
        .init(409, .idReused, "Id already used", "Another \(thing) has that id. Send this one under a new id.")
    }
}
