import Database
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// How the store and its queues are doing. For admins.
package struct HealthMetrics: Sendable {
    package struct Queue: Sendable {
        package let kind: String
        /// Due now.
        package let waiting: Int
        /// Running, or to be tried later.
        package let scheduled: Int
        package let givenUp: Int
        /// For how long the first of those waiting has been due.
        package let age: Duration
    }

    package struct Space: Sendable {
        package let originals, database: Int
        /// On the disk of this server's data folder.
        package let free: Int
    }

    let store: Store

    package func queues(as caller: Caller) async throws -> [Queue] {
        try caller.requireAdmin()
        return try await store.read { [now = store.clock()] db in
            try db.rows(
                """
                SELECT kind, COUNT(*) FILTER (WHERE run_at <= \(now)), COUNT(*) FILTER (WHERE run_at > \(now)),
                    COUNT(*) - COUNT(run_at), MIN(run_at)
                FROM jobs GROUP BY kind ORDER BY kind
                """
            ) { row in
                try Queue(
                    kind: row.next(), waiting: row.next(), scheduled: row.next(), givenUp: row.next(),
                    age: max(now - (row.next(Timestamp?.self) ?? now), .zero))
            }
        }
    }

    package func space(as caller: Caller) async throws -> Space {
        try caller.requireAdmin()
        let free = try await onDiskThread { try FileSystem.availableBytes(at: store.folder.path) }
        return try await store.read { db in
            try Space(
                originals: db.value("SELECT SUM(stored_bytes) FROM projects") ?? 0, database: db.byteCount(), free: free
            )
        }
    }

    package func failedJobs(_ page: PageRequest, as caller: Caller) async throws -> Page<FailedJob> {
        try caller.requireAdmin()
        let before = try page.cursorNumbers(count: 1)?[0] ?? .max
        let jobs = try await store.read { db in
            try db.rows(
                """
                SELECT key, kind, attempts, last_error, created_at, run_at FROM jobs
                WHERE last_error IS NOT NULL AND key < \(before) ORDER BY key DESC LIMIT \(page.rowsToFetch)
                """
            ) {
                try FailedJob(
                    id: $0.next(), kind: $0.next(), attempts: $0.next(), error: $0.next(), createdAt: $0.next(),
                    nextAttemptAt: $0.next())
            }
        }
        return page.page(of: jobs) { PageRequest.cursor(of: Int64($0.id)) }
    }

    /// It gets all of its attempts again.
    package func retry(job id: Int, as caller: Caller) async throws {
        try caller.requireAdmin()
        let found = try await store.write { db, now in
            try db.run(
                "UPDATE jobs SET run_at = \(now), attempts = 0, last_error = NULL WHERE key = \(id) AND last_error IS NOT NULL"
            )
        }
        guard found == 1 else {
            throw Problem.notFound("There is no such failed job. It may have been done meanwhile.")
        }
    }
}
