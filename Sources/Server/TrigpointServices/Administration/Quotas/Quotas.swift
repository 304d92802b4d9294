import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Shows how much each project stores, and sets its storage quota.
package struct Quotas: Sendable {
    static let sizes = 0...1_000_000_000_000_000_000

    let store: Store

    package func all(_ page: PageRequest, as caller: Caller) async throws -> Page<ProjectStorage> {
        try caller.requireAdmin()
        let found = try await store.read {
            try $0.quotas.storage(
                where: "slug > \(page.cursor ?? "") AND \(SQL.isWholeProject)", limit: page.rowsToFetch)
        }
        return page.page(of: found, cursor: \.slug)
    }

    package func storage(of slug: String, as caller: Caller) async throws -> ProjectStorage {
        try await store.read { try $0.quotas.storage(of: $0.projects.find(slug, for: caller, needing: .owner)) }
    }

    /// Sets a project's quota. A quota below the current usage deletes nothing.
    package func set(_ quota: Quota, of slug: String, as caller: Caller) async throws -> ProjectStorage {
        try caller.requireAdmin()
        guard quota.bytes.map(Self.sizes.contains) != false else {
            throw Problem.invalid("quota_bytes", .outOfRange(least: "0", most: "10^18"))
        }
        return try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller)
            if try db.quotas.storage(of: access).quotaBytes != quota.bytes {
                try db.run("UPDATE projects SET quota_bytes = \(quota.bytes) WHERE key = \(access.key)")
                try db.events.emit(.quotaChanged, in: access, at: now)
            }
            return try db.quotas.storage(of: access)
        }
    }
}

extension Connection {
    var quotas: QuotaQueries { QuotaQueries(db: self) }
}

/// The queries for storage usage and quotas.
struct QuotaQueries {
    let db: Connection

    /// Adds to a project's stored bytes, or subtracts a negative count. An increase beyond the quota throws, which
    /// rolls the transaction back.
    func addStoredBytes(_ byteCount: Int, toProject key: SQL) throws {
        try db.forEachRow(
            "UPDATE projects SET stored_bytes = stored_bytes + \(byteCount) WHERE key = \(key) RETURNING stored_bytes, quota_bytes"
        ) { row in
            let (stored, quota): (Int, Int?) = try (row["stored_bytes"], row["quota_bytes"])
            guard byteCount > 0, let quota, stored > quota else { return }
            throw Problem.projectFull(quota: quota)
        }
    }

    /// Throws if the project's stored bytes and unfinished uploads together exceed its quota.
    func requireRoomForUploads(inProject key: ProjectKey, at now: Timestamp) throws {
        guard let room = try unusedQuotas(where: "key = \(key)", at: now).first, room.free < 0 else { return }
        throw Problem.projectFull(quota: room.quota)
    }

    /// Returns the project whose quota an upload counts against. An upload names no project, so this is the sender's
    /// project with the most free space. Returns nil if any of them has no quota, and throws if none has enough space.
    func projectToCharge(forUploadOf byteCount: Int, by user: User, at now: Timestamp) throws -> ProjectKey? {
        let isOwn: SQL =
            user.isAdmin
            ? "TRUE"
            : """
            key IN (SELECT project_key FROM members WHERE user_id = \(user.id) AND role <> \(Role.viewer)
                UNION ALL SELECT project_key FROM participants WHERE user_id = \(user.id))
            """
        guard try !db.exists("SELECT 1 FROM projects WHERE \(isOwn) AND quota_bytes IS NULL"),
            let room = try unusedQuotas(where: isOwn, at: now).max(by: { $0.free < $1.free })
        else { return nil }
        guard byteCount <= room.free else { throw Problem.projectFull(quota: room.quota) }
        return room.key
    }

    /// Returns the unused quota of each matching project that has a quota. Unfinished uploads count as used.
    private func unusedQuotas(
        where condition: SQL, at now: Timestamp
    ) throws -> [(key: ProjectKey, quota: Int, free: Int)] {
        try db.rows(
            """
            SELECT key, quota_bytes, quota_bytes - stored_bytes - (
                SELECT CAST(COALESCE(SUM(byte_count), 0) AS BIGINT) FROM uploads
                WHERE project_key = projects.key AND expires_at > \(now)
            ) AS free_bytes
            FROM projects WHERE \(condition) AND quota_bytes IS NOT NULL
            """
        ) { try ($0["key"], $0["quota_bytes"], $0["free_bytes"]) }
    }

    fileprivate func storage(of access: ProjectAccess) throws -> ProjectStorage {
        guard let storage = try storage(where: "key = \(access.key)", limit: 1).first else {
            throw Problem.internalError
        }
        return storage
    }

    fileprivate func storage(where condition: SQL, limit: Int) throws -> [ProjectStorage] {
        try db.rows(
            "SELECT slug, name, stored_bytes, quota_bytes FROM projects WHERE \(condition) ORDER BY slug LIMIT \(limit)"
        ) {
            try ProjectStorage(
                slug: $0["slug"], name: $0["name"], storedBytes: $0["stored_bytes"], quotaBytes: $0["quota_bytes"])
        }
    }
}

extension Problem {
    /// The status is a 5xx, so that clients keep the photo in their outbox and retry.
    static func projectFull(quota: Int) -> Problem {
        Problem(
            507, .quotaExceeded, "Project full",
            "The project has used its \(quota.asByteCount), counting unfinished uploads. Keep your copy until its bin is emptied or an admin allows more."
        ).because("quota_exceeded")
    }
}
