import Database
import Synchronization
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointServices
@testable import TrigpointStore

@Suite(.serialized) struct JobQueueTests {
    private struct TestJob: Job {
        static let kind = "chore"
        var failures = 0
    }

    private struct Failure: Error {}

    private final class Runs: Sendable {
        let count = Atomic(0)
    }

    /// Runs a job queue on a stopped server's store, and advances the clock until every job is gone or matches
    /// `isDone`. Returns the number of times that the handler ran.
    private func runQueue(in site: Site, until isDone: SQL) async throws -> Int {
        let runs = Runs()
        let handler = JobHandler(TestJob.self) { job in
            if runs.count.add(1, ordering: .relaxed).newValue <= job.failures { throw Failure() }
        }
        let queue = JobQueue(store: site.store, log: Log(options: site.server.options), width: 1, handlers: [handler])
        let running = Task { await queue.run() }
        try await waitUntil {
            site.server.advanceClock(by: .hours(6))
            queue.wake()
            return try await site.count("jobs WHERE NOT (\(isDone))") == 0
        }
        running.cancel()
        await running.value
        return runs.count.load(ordering: .relaxed)
    }

    private func withJob(_ job: TestJob, body: (Site) async throws -> Void) async throws {
        try await Site.with { site in
            await site.server.stop()
            try await site.store.write { db, now in try db.jobs.enqueue(job, at: now) }
            try await body(site)
        }
    }

    @Test func aFailedJobIsTriedAgainUntilItSucceeds() async throws {
        try await withJob(TestJob(failures: 3)) { site in
            let runs = try await runQueue(in: site, until: "FALSE")
            #expect(runs == 4)
        }
    }

    @Test func aJobThatAlwaysFailsIsGivenUpAndKeepsItsError() async throws {
        try await withJob(TestJob(failures: .max)) { site in
            let runs = try await runQueue(in: site, until: "run_at IS NULL")
            #expect(runs == JobQueue.maxAttempts)
            #expect(try await site.count("jobs WHERE last_error = 'Failure()'") == 1)
        }
    }

    @Test(arguments: [(1, 1), (JobQueue.maxAttempts, 0)])
    func aJobWhoseServerDiedIsRetriedUpToTheAttemptLimit(attempts: Int, runs: Int) async throws {
        try await withJob(TestJob()) { site in
            try await site.store.write { db, now in
                try db.run("UPDATE jobs SET attempts = \(attempts), run_at = \(now + JobQueue.lease)")
            }
            #expect(try await runQueue(in: site, until: "run_at IS NULL") == runs)
        }
    }

    @Test func retriesBackOffToSixHours() {
        #expect(
            [1, 2, 3, 9, 1000].map(JobQueue.delay) == [.seconds(5), .seconds(15), .seconds(45), .hours(6), .hours(6)])
    }
}
