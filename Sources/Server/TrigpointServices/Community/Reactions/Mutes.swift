import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Lets a person keep another's posts and comments out of their own feeds and notifications.
package struct Mutes: Sendable {
    private static let maxCount = 1000

    let store: Store

    package func muted(as caller: Caller) async throws -> [Person] {
        let user = try caller.signedIn()
        return try await store.read { db in
            try db.rows(
                "SELECT id, name FROM mutes JOIN users ON id = muted_id WHERE user_id = \(user.id) ORDER BY name_key"
            ) { try Person(id: $0["id"], name: $0["name"]) }
        }
    }

    package func setMuted(_ isMuted: Bool, user name: String, as caller: Caller) async throws {
        let user = try caller.signedIn()
        try await store.write { db, _ in
            let other = try db.users.find(named: name)
            try db.run("DELETE FROM mutes WHERE user_id = \(user.id) AND muted_id = \(other.id)")
            guard isMuted else { return }
            // The list shows names, so it must not reveal an account that the caller knows from nowhere.
            guard other.id != user.id, other.isAnonymous != true, try Self.isKnown(other, to: user, db) else {
                throw Problem.notFound("There is no user named \(name.quoted).")
            }
            guard try db.count("SELECT 1 FROM mutes WHERE user_id = \(user.id)", upTo: .max) < Self.maxCount else {
                throw Problem.limitReached("You can mute \(Self.maxCount.grouped) people.")
            }
            try db.run("INSERT INTO mutes (user_id, muted_id) VALUES (\(user.id), \(other.id))")
        }
    }

    /// Whether the other person has posted or commented in a project that the user can see.
    private static func isKnown(_ other: User, to user: User, _ db: Connection) throws -> Bool {
        let tookPart: SQL = """
            (EXISTS (SELECT 1 FROM reports WHERE project_key = projects.key AND author_id = \(other.id))
            OR EXISTS (SELECT 1 FROM comments JOIN reports ON reports.key = report_key
                WHERE comments.author_id = \(other.id) AND reports.project_key = projects.key))
            """
        return try !db.projects.list(where: tookPart, seenBy: user, limit: 1).isEmpty
    }
}

extension ProjectAccess {
    /// Returns a condition for the rows whose `column` names nobody whom the user has muted.
    func isUnmuted(_ column: SQL) -> SQL {
        guard let user else { return "TRUE" }
        return "NOT EXISTS (SELECT 1 FROM mutes WHERE mutes.user_id = \(user.id) AND muted_id = \(column))"
    }
}
