import Database
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Shows admins the state of the job queues and the disk usage.
package struct HealthMetrics: Sendable {
    package struct Queue: Sendable {
        package let kind: String
        /// The number of jobs that are due.
        package let waiting: Int
        /// The number of jobs that are running or will be retried later.
        package let scheduled: Int
        package let givenUp: Int
        /// How long the oldest waiting job has been due.
        package let age: Duration
    }

    package struct DiskUsage: Sendable {
        package let originals, database: Int
        /// The free bytes on the disk that holds this server's data folder.
        package let free: Int
    }

    let store: Store

    package func queues(as caller: Caller) async throws -> [Queue] {
        try caller.requireAdmin()
        return try await store.read { [now = store.clock()] db in
            try db.rows(
                """
                SELECT kind, COUNT(*) FILTER (WHERE run_at <= \(now)) AS waiting,
                    COUNT(*) FILTER (WHERE run_at > \(now)) AS scheduled,
                    COUNT(*) - COUNT(run_at) AS given_up, MIN(run_at) AS first_run_at
                FROM jobs GROUP BY kind ORDER BY kind
                """
            ) { row in
                try Queue(
                    kind: row["kind"], waiting: row["waiting"], scheduled: row["scheduled"], givenUp: row["given_up"],
                    age: max(now - (row["first_run_at", as: Timestamp?.self] ?? now), .zero))
            }
        }
    }

    package func diskUsage(as caller: Caller) async throws -> DiskUsage {
        try caller.requireAdmin()
        let free = try await onDiskThread { try FileSystem.availableBytes(at: store.folder.path) }
        return try await store.read { db in
            try DiskUsage(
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
                    id: $0["key"], kind: $0["kind"], attempts: $0["attempts"], error: $0["last_error"],
                    createdAt: $0["created_at"], nextAttemptAt: $0["run_at"])
            }
        }
        return page.page(of: jobs) { PageRequest.cursor(of: Int64($0.id)) }
    }

    /// Makes a failed job due at once, and resets its count of attempts.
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
