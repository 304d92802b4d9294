import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon

extension Identifier: StoredAsText {}
extension Keyword: StoredAsText {}
extension CalendarDate: StoredAsText {}
extension LocalTime: StoredAsText {}
extension UTCOffset: StoredAsText {}
extension SHA256Digest: StoredAsText {}
extension Role: DatabaseValueConvertible {}
extension TaskState: DatabaseValueConvertible {}

extension Timestamp: DatabaseValueConvertible {
    public var databaseValue: DatabaseValue { .integer(milliseconds) }

    public init?(databaseValue: DatabaseValue) {
        guard let milliseconds = Int64(databaseValue: databaseValue) else { return nil }
        self.init(milliseconds: milliseconds)
    }
}

extension RowKey: DatabaseValueConvertible {
    package var databaseValue: DatabaseValue { .integer(number) }

    package init?(databaseValue: DatabaseValue) {
        guard let number = Int64(databaseValue: databaseValue) else { return nil }
        self.init(number)
    }
}

extension Row {
    /// Reads the columns `latitude` and `longitude`.
    package mutating func position() throws -> Coordinate? { try position("latitude", "longitude") }

    package mutating func position(_ latitude: StaticString, _ longitude: StaticString) throws -> Coordinate? {
        let (latitude, longitude): (Double?, Double?) = try (self[latitude], self[longitude])
        guard let latitude, let longitude else { return nil }
        return Coordinate(latitude: latitude, longitude: longitude)
    }

    /// Reads a user's id and name, which an outer join may have left null.
    package mutating func nextPerson() throws -> Person? {
        let (id, name): (User.ID?, String?) = (try next(), try next())
        guard let id, let name else { return nil }
        return Person(id: id, name: name)
    }

    /// Reads a task's id, name and state, which an outer join may have left null.
    package mutating func nextTask() throws -> TaskSummary? {
        let (id, name, state): (FieldTask.ID?, String?, TaskState?) = try (next(), next(), next())
        guard let id, let name, let state else { return nil }
        return TaskSummary(id: id, name: name, state: state)
    }

    /// Reads a latitude and a longitude.
    package mutating func nextPosition() throws -> Coordinate? {
        let (latitude, longitude): (Double?, Double?) = (try next(), try next())
        guard let latitude, let longitude else { return nil }
        return Coordinate(latitude: latitude, longitude: longitude)
    }
}
