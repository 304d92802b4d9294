import Database
import TrigpointAPI
import TrigpointStore

/// Tells reviewers each morning what has come in, and what waits for them.
package struct Digests: Sendable {
    /// The hour of the project's day from which its digest is due.
    private static let hour = 7
    static let maxCounted = 1000

    let store: Store

    package func choice(in slug: String, as caller: Caller) async throws -> DigestChoice {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            let isWanted: Bool? = try db.value(
                "SELECT wants_digest FROM members WHERE project_key = \(access.key) AND user_id = \(access.user?.id)")
            return DigestChoice(isWanted: isWanted ?? false)
        }
    }

    package func choose(_ choice: DigestChoice, in slug: String, as caller: Caller) async throws {
        try await store.write { db, _ in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            try db.run(
                "UPDATE members SET wants_digest = \(choice.isWanted) WHERE project_key = \(access.key) AND user_id = \(access.user?.id)"
            )
        }
    }

    /// Sends the digests that are due. Any number of servers can call this at any time: each day has one.
    package func sendDue() async throws {
        let projects = try await store.read { db in
            try db.projects.systemAccessToAll(
                where: "deleted_at IS NULL AND \(SQL.column("settings", contains: "\"\(ProjectFeature.dailyDigest)\""))"
            )
        }
        for access in projects where access.project.has(.dailyDigest) && access.project.settings.isSample != true {
            try await store.write { db, now in try send(in: access, db, at: now) }
        }
    }

    private func send(in access: ProjectAccess, _ db: Connection, at now: Timestamp) throws {
        let time = access.project.zone.localTime(at: now)
        guard time.hour >= Self.hour,
            try db.run(
                "UPDATE projects SET digest_day = \(time.date) WHERE key = \(access.key) AND COALESCE(digest_day, '') <> \(time.date)"
            ) == 1
        else { return }
        func count(_ condition: SQL) throws -> Int {
            try db.count(
                "SELECT 1 FROM reports WHERE \(access.listedReports) AND \(condition)", upTo: Self.maxCounted + 1)
        }
        let arrived = try count("created_at > \(now + .days(-1))")
        let answers: Int? = try db.value(
            "SELECT total FROM task_counts WHERE project_key = \(access.key) AND state = \(TaskState.provided)")
        let waiting =
            try (answers ?? 0)
            + (access.project.settings.waitingStatus.map { try count("status = \($0) AND task_key IS NULL") } ?? 0)
        guard arrived + waiting > 0 else { return }
        let roles: [Role] = [.reviewer, .owner]
        let readers: SQL =
            "SELECT user_id FROM members WHERE project_key = \(access.key) AND role IN \(list: roles) AND wants_digest = \(true)"
        try db.notifications.insert(
            readers, NewNotification(kind: .digest, action: "", detail: "\(arrived) \(waiting)"), in: access, at: now)
    }
}
