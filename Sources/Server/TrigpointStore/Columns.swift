import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon

extension Identifier: StoredAsText {}
extension Keyword: StoredAsText {}
extension BoundingBox: StoredAsText {}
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

    /// Reads the columns `west`, `south`, `east` and `north`.
    package mutating func box() throws -> BoundingBox? {
        try BoundingBox(west: self["west"], south: self["south"], east: self["east"], north: self["north"])
    }

    /// Reads a user's id and name, which an outer join may have left null.
    package mutating func person(_ id: StaticString, _ name: StaticString, _ realName: StaticString? = nil) throws
        -> Person?
    {
        let (id, name): (User.ID?, String?) = try (self[id], self[name])
        guard let id, let name else { return nil }
        guard let realName else { return Person(id: id, name: name) }
        return try Person(id: id, name: name, realName: self[realName])
    }

    /// Reads the columns `task_id`, `task_name` and `task_state`, which an outer join may have left null.
    package mutating func task() throws -> TaskSummary? {
        let (id, name, state): (FieldTask.ID?, String?, TaskState?) = try (
            self["task_id"], self["task_name"], self["task_state"]
        )
        guard let id, let name, let state else { return nil }
        return TaskSummary(id: id, name: name, state: state)
    }

    /// Reads the next two columns as a latitude and a longitude, for loops over many rows.
    package mutating func nextPosition() throws -> Coordinate? {
        let (latitude, longitude): (Double?, Double?) = (try next(), try next())
        guard let latitude, let longitude else { return nil }
        return Coordinate(latitude: latitude, longitude: longitude)
    }
}
