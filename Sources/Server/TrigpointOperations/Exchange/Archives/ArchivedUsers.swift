import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// Copies an archive's users who are new here.
///
/// The project's rows must be able to refer to them, but no account may appear before the project does. So each first
/// gets a row with only its id, which counts as deleted. If the import fails, that row waits for the next attempt.
enum ArchivedUsers {
    /// The values that replace private `users` columns. An account belongs to its user and server, not to a project.
    static let clearedColumns: [String: DatabaseValue] = [
        "email": .null, "email_key": .null, "phone": .null, "password_hash": .null, "portrait_id": .null,
        "is_admin": false.databaseValue, "notification_mail": NotificationChannels.MailState.off.databaseValue,
    ]

    /// Gives each user a row, and returns those that `complete` has yet to fill in.
    static func reserve(_ users: TableRows, _ db: Connection, at now: Timestamp) throws -> [[DatabaseValue]] {
        var waiting: [[DatabaseValue]] = []
        for (index, values) in users.values.enumerated() {
            let id = try Self.id(at: index, of: users)
            try db.run(
                """
                INSERT INTO users (id, name, name_key, is_admin, created_at, deleted_at)
                VALUES (\(id), 'Deleted account', \(reservedKey(of: id)), \(false), \(now), \(now))
                ON CONFLICT DO NOTHING
                """)
            // There can be an anonymous user for each report, and no list shows them.
            if users[index, "is_anonymous"] == true.databaseValue {
                _ = try complete(users.with([values]), db)
            } else if try isReserved(id, db) {
                waiting.append(values)
            }
        }
        return waiting
    }

    /// Fills in the reserved rows, and returns those users. A name that is already taken gets a numeric suffix.
    static func complete(_ archived: TableRows, _ db: Connection) throws -> [Person] {
        try archived.values.compactMap { values in
            var user = archived.with([values])
            let (id, name) = (try Self.id(at: 0, of: user), String(databaseValue: user[0, "name"]) ?? "")
            guard try isReserved(id, db) else { return nil }
            for (column, value) in clearedColumns { user[0, column] = value }
            var (free, number) = (name, 1)
            if user[0, "name_key"] != .text(User.nameKey(ofNameless: id)) {
                while try db.users.isTaken(name: free) {
                    number += 1
                    free = "\(name)-\(number)"
                }
                (user[0, "name"], user[0, "name_key"]) = (.text(free), .text(free.comparisonKey))
            }
            try db.insert(user, onConflict: .replace(by: "id"))
            return Person(id: id, name: free)
        }
    }

    private static func id(at index: Int, of users: TableRows) throws -> User.ID {
        guard let id = User.ID(databaseValue: users[index, "id"]) else { throw Problem.damagedArchive }
        return id
    }

    private static func reservedKey(of id: User.ID) -> String { User.nameKey(ofNameless: id) + " awaited" }

    private static func isReserved(_ id: User.ID, _ db: Connection) throws -> Bool {
        try db.exists("SELECT 1 FROM users WHERE name_key = \(reservedKey(of: id))")
    }
}
