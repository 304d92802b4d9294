import Database

private struct DamagedOutbox: Error, CustomStringConvertible {
    let expected: String

    var description: String { "the outbox is damaged: a column holds no \(expected)" }
}

// The wire types are not conformed to `DatabaseValueConvertible` here: a program that also links the server would
// then hold each conformance twice.
extension Row {
    mutating func parsed<Value>(_ parse: (String) -> Value?) throws -> Value {
        guard let value = parse(try next()) else { throw DamagedOutbox(expected: "\(Value.self)") }
        return value
    }

    mutating func nextTimestamp() throws -> Timestamp? {
        try next(Int64?.self).map(Timestamp.init(milliseconds:))
    }

    mutating func nextFailure() throws -> Outbox.Failure? {
        let code = try next(String?.self).map { Problem.Code($0) }
        return try next(String?.self).map { Outbox.Failure(code: code, description: $0) }
    }

    mutating func nextLocation() throws -> PhotoLocation {
        let copy = try next(String?.self).map(PhotoLocation.copy)
        let inPlace = try next(String?.self).map(PhotoLocation.inPlace)
        guard let location = copy ?? inPlace else { throw DamagedOutbox(expected: "photo's location") }
        return location
    }
}
