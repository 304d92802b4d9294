import Cryptography
import Database
import TrigpointAPI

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

extension Row {
    /// Reads a user's id and name, which an outer join may have left null.
    mutating func nextPerson() throws -> Person? {
        let (id, name): (User.ID?, String?) = (try next(), try next())
        guard let id, let name else { return nil }
        return Person(id: id, name: name)
    }

    /// Reads a task's id, name and state, which an outer join may have left null.
    mutating func nextTask() throws -> TaskSummary? {
        let (id, name, state): (FieldTask.ID?, String?, TaskState?) = try (next(), next(), next())
        guard let id, let name, let state else { return nil }
        return TaskSummary(id: id, name: name, state: state)
    }

    /// Reads a latitude and a longitude.
    mutating func nextPosition() throws -> Coordinate? {
        let (latitude, longitude): (Double?, Double?) = (try next(), try next())
        guard let latitude, let longitude else { return nil }
        return Coordinate(latitude: latitude, longitude: longitude)
    }
}
