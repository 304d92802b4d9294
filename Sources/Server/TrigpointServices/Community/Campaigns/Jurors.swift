import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Lets an owner choose a contest's jury. A juror needs no role, and so sees no names, originals or exact positions.
package struct Jurors: Sendable {
    package struct Juror: Sendable {
        package let name: String
        package let scoreCount: Int
    }

    private static let maxCount = 50

    let store: Store

    /// Returns those who were put on the jury, and everyone else who has given a score.
    package func jurors(of slug: String, as caller: Caller) async throws -> [Juror] {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .owner, feature: .contest)
            let scores: SQL = "FROM scores WHERE project_key = \(access.key)"
            return try db.rows(
                """
                SELECT name, (SELECT COUNT(score) \(scores) AND juror_id = users.id) AS score_count FROM users
                WHERE id IN (SELECT juror_id \(scores) UNION \(Self.appointed(in: access))) ORDER BY name_key
                """
            ) { try Juror(name: $0["name"], scoreCount: $0["score_count"]) }
        }
    }

    package func add(_ name: String, to slug: String, as caller: Caller) async throws {
        try await change(name, in: slug, as: caller) { user, access, db in
            guard access.project.isPublic else {
                throw Problem.invalid("user", "must be made a viewer instead, because the project is private")
            }
            guard try db.count(Self.appointed(in: access), upTo: Self.maxCount) < Self.maxCount else {
                throw Problem.limitReached("A jury can have \(Self.maxCount) people.")
            }
            let added = try db.run(
                """
                INSERT INTO participants (project_key, user_id, state)
                VALUES (\(access.key), \(user.id), \(Participation.juror)) ON CONFLICT (project_key, user_id)
                DO UPDATE SET state = excluded.state WHERE participants.state <> \(Participation.blocked)
                """)
            guard added == 1 else { throw Problem.invalid("user", "is blocked") }
        }
    }

    /// Takes someone off the jury, and deletes their scores.
    package func remove(_ name: String, from slug: String, as caller: Caller) async throws {
        try await change(name, in: slug, as: caller) { user, access, db in
            try db.run("DELETE FROM scores WHERE juror_id = \(user.id) AND project_key = \(access.key)")
            try db.run(
                """
                UPDATE participants SET state = \(Participation.joined)
                WHERE project_key = \(access.key) AND user_id = \(user.id) AND state = \(Participation.juror)
                """)
        }
    }

    private func change(
        _ name: String, in slug: String, as caller: Caller,
        _ body: @escaping @Sendable (User, ProjectAccess, Connection) throws -> Void
    ) async throws {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .owner, feature: .contest)
            try access.requireNoResult()
            try body(db.users.find(named: name), access, db)
            try db.events.emit(.projectEdited, in: access, at: now, details: ["jury"])
        }
    }

    private static func appointed(in access: ProjectAccess) -> SQL {
        "SELECT user_id FROM participants WHERE project_key = \(access.key) AND state = \(Participation.juror)"
    }
}
