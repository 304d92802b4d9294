import Database

private struct DamagedOutbox: Error, CustomStringConvertible {
    let expected: String

    var description: String { "the outbox is damaged: a column holds no \(expected)" }
}

// The wire types are not conformed to `DatabaseValueConvertible` here: a program that also links the server would
// then hold each conformance twice.
extension Row {
    mutating func parsed<Value>(_ name: StaticString, _ parse: (String) -> Value?) throws -> Value {
        guard let value = parse(try self[name]) else { throw DamagedOutbox(expected: "\(Value.self)") }
        return value
    }

    mutating func timestamp(_ name: StaticString) throws -> Timestamp? {
        try self[name, as: Int64?.self].map(Timestamp.init(milliseconds:))
    }

    /// Reads the columns `failure_code` and `failure`.
    mutating func failure() throws -> Outbox.Failure? {
        let code = try self["failure_code", as: String?.self].map { Problem.Code($0) }
        return try self["failure", as: String?.self].map { Outbox.Failure(code: code, description: $0) }
    }

    /// Reads the columns `copy_name` and `path_in_place`.
    mutating func photoLocation() throws -> PhotoLocation {
        let copy = try self["copy_name", as: String?.self].map(PhotoLocation.copy)
        let inPlace = try self["path_in_place", as: String?.self].map(PhotoLocation.inPlace)
        guard let location = copy ?? inPlace else { throw DamagedOutbox(expected: "photo's location") }
        return location
    }
}
