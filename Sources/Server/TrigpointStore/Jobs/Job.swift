import Database
import Foundation
import TrigpointAPI

/// Background work that runs after its transaction commits. It may run more than once, so it must be idempotent.
package protocol Job: Codable, Sendable {
    /// The job type's stored name. Neither this nor the job's encoded form may change.
    static var kind: String { get }
    static var maxAttempts: Int { get }
}

extension Job {
    package static var maxAttempts: Int { JobQueue.maxAttempts }
}

/// One run of a job.
package struct JobAttempt: Sendable {
    /// The delay before the next attempt if this one fails, or nil if this is the last.
    package let retryDelay: Duration?

    package init(retryDelay: Duration?) {
        self.retryDelay = retryDelay
    }
}

package struct JobHandler: Sendable {
    let kind: String
    let maxAttempts: Int
    let perform: @Sendable (_ payload: String, JobAttempt) async throws -> Void

    package init<Work: Job>(
        _ type: Work.Type, attempting perform: @escaping @Sendable (Work, JobAttempt) async throws -> Void
    ) {
        (kind, maxAttempts) = (type.kind, type.maxAttempts)
        self.perform = { try await perform(JSONDecoder().decode(type, from: Data($0.utf8)), $1) }
    }

    package init<Work: Job>(_ type: Work.Type, _ perform: @escaping @Sendable (Work) async throws -> Void) {
        self.init(type, attempting: { work, _ in try await perform(work) })
    }
}

extension Connection {
    package var jobs: JobQueries { JobQueries(db: self) }
}

/// The queries for the job queue.
package struct JobQueries {
    let db: Connection

    /// Queues a job as part of the current transaction. It starts within a second, or at once after `JobQueue.wake()`.
    ///
    /// - Parameter lane: Jobs with the same lane run one at a time, so that they cannot fill all of a queue's slots.
    package func enqueue<Work: Job>(_ job: Work, lane: String? = nil, at now: Timestamp) throws {
        try db.run(
            """
            INSERT INTO jobs (kind, payload, lane, attempts, created_at, run_at)
            VALUES (\(Work.kind), \(json: job), \(lane), 0, \(now), \(now))
            """)
    }

    /// Queues a job unless an identical one has yet to start. Use it for jobs that handle all pending work in one run.
    package func enqueueUnlessWaiting<Work: Job>(_ job: Work, at now: Timestamp) throws {
        let waiting: SQL = try
            "SELECT 1 FROM jobs WHERE kind = \(Work.kind) AND payload = \(json: job) AND attempts = 0"
        if try !db.exists(waiting) { try enqueue(job, lane: Work.kind, at: now) }
    }

    /// Stores a job as one that has run out of attempts, so that admins see it and can retry it.
    package func giveUp<Work: Job>(_ job: Work, because cause: String, at now: Timestamp) throws {
        try db.run(
            """
            INSERT INTO jobs (kind, payload, attempts, created_at, last_error)
            VALUES (\(Work.kind), \(json: job), \(Work.maxAttempts), \(now), \(cause))
            """)
    }

    package func contains<Work: Job>(_ job: Work) throws -> Bool {
        try db.exists("SELECT 1 FROM jobs WHERE kind = \(Work.kind) AND payload = \(json: job)")
    }

    /// Returns why a job failed, or nil if it has not or there is no such job.
    package func lastError<Work: Job>(of job: Work) throws -> String? {
        try db.value("SELECT last_error FROM jobs WHERE kind = \(Work.kind) AND payload = \(json: job)")
    }

    package func runAllNow(_ type: (some Job).Type, at now: Timestamp) throws {
        try db.run("UPDATE jobs SET run_at = \(now) WHERE kind = \(type.kind) AND attempts = 0")
    }

    /// Makes a queued job due at once. Returns false if there is no such job, or it has run out of attempts.
    package func runNow<Work: Job>(_ job: Work, at now: Timestamp) throws -> Bool {
        try db.run(
            """
            UPDATE jobs SET run_at = \(now)
            WHERE kind = \(Work.kind) AND payload = \(json: job) AND run_at IS NOT NULL
            """) > 0
    }
}
