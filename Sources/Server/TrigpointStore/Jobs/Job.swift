import Database
import Foundation
import TrigpointAPI

/// Work that is owed once a transaction has committed. It may run more than once, so it must be safe to repeat.
package protocol Job: Codable, Sendable {
    /// Stored with the job, like its encoded form: both are frozen.
    static var kind: String { get }
    static var maxAttempts: Int { get }
}

extension Job {
    package static var maxAttempts: Int { JobQueue.maxAttempts }
}

/// One run of a job.
package struct JobAttempt: Sendable {
    /// How long after a failure the next one comes. Nil for the last.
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

    /// The job commits or rolls back with the rest of the transaction. `JobQueue.wake()` saves it a second's wait.
    ///
    /// - Parameter lane: A queue runs the jobs of a lane one at a time, so that no lane can take all its slots.
    package func enqueue<Work: Job>(_ job: Work, lane: String? = nil, at now: Timestamp) throws {
        try db.run(
            """
            INSERT INTO jobs (kind, payload, lane, attempts, created_at, run_at)
            VALUES (\(Work.kind), \(json: job), \(lane), 0, \(now), \(now))
            """)
    }

    /// For a job that does all that is owed when it starts, however often it was asked for.
    package func enqueueUnlessWaiting<Work: Job>(_ job: Work, at now: Timestamp) throws {
        let waiting: SQL = try
            "SELECT 1 FROM jobs WHERE kind = \(Work.kind) AND payload = \(json: job) AND attempts = 0"
        if try !db.exists(waiting) { try enqueue(job, lane: Work.kind, at: now) }
    }

    package func runAllNow(_ type: (some Job).Type, at now: Timestamp) throws {
        try db.run("UPDATE jobs SET run_at = \(now) WHERE kind = \(type.kind) AND attempts = 0")
    }

    /// Makes a job that waits for its next attempt due now. False when there is none.
    package func runNow<Work: Job>(_ job: Work, at now: Timestamp) throws -> Bool {
        try db.run(
            """
            UPDATE jobs SET run_at = \(now)
            WHERE kind = \(Work.kind) AND payload = \(json: job) AND run_at IS NOT NULL
            """) > 0
    }
}
