import Database
import TrigpointAPI
import TrigpointCommon

/// Runs the jobs that it has handlers for, a few at a time, and retries those that fail.
///
/// Claiming a job only postpones its `run_at`, so the job runs again if its server dies. A job that has run out of
/// attempts keeps its row and its last error, with a null `run_at`.
package actor JobQueue {
    static let maxAttempts = 10
    /// How long a claim on a job lasts. It is renewed while the job runs.
    static let lease = Duration.seconds(30)

    private struct Claim: RowDecodable {
        let key: Int64
        let kind: String
        let payload: String
        let lane: String?
        let attempts: Int

        init(row: inout Row) throws {
            (key, kind, payload, lane, attempts) = try (
                row["key"], row["kind"], row["payload"], row["lane"], row["attempts"]
            )
        }
    }

    /// The server died during the job's final attempt, perhaps because of the job.
    private struct LastAttemptNeverEnded: Error {}

    private let store: Store
    private let log: Log
    private let handlers: [JobHandler]
    private var freeSlots: Int
    private var busyLanes: Set<String> = []
    private var running: Set<Int64> = []
    private let wakeUps = AsyncStream.makeStream(of: Void.self, bufferingPolicy: .bufferingNewest(1))

    package init(store: Store, log: Log, width: Int, handlers: [JobHandler]) {
        (self.store, self.log, self.handlers, freeSlots) = (store, log, handlers, width)
    }

    /// Looks for due jobs now, instead of within a second.
    package nonisolated func wake() { wakeUps.continuation.yield() }

    /// Runs jobs until the task is cancelled, then waits for the running ones to end.
    package func run() async {
        await withDiscardingTaskGroup { group in
            group.addTask { repeat { self.wake() } while (try? await Task.sleep(for: .seconds(1))) != nil }
            for await _ in wakeUps.stream {
                while freeSlots > 0, !Task.isCancelled, let claim = await claimNext() {
                    guard let handler = handlers.first(where: { $0.kind == claim.kind }) else { continue }
                    freeSlots -= 1
                    running.insert(claim.key)
                    if let lane = claim.lane { busyLanes.insert(lane) }
                    group.addTask { await self.perform(claim, with: handler) }
                }
            }
        }
    }

    /// Returns the retry delay: 5 seconds after the first failure, tripling each time up to six hours.
    package static func delay(afterAttempt attempt: Int) -> Duration {
        (1..<max(attempt, 1)).reduce(.seconds(5)) { delay, _ in min(delay * 3, .hours(6)) }
    }

    private func claimNext() async -> Claim? {
        let isLaneFree: SQL = busyLanes.isEmpty ? "TRUE" : "(lane IS NULL OR lane NOT IN \(list: busyLanes))"
        let isNotRunning: SQL = running.isEmpty ? "TRUE" : "key NOT IN \(list: running)"
        let isClaimable: SQL = "kind IN \(list: handlers.map(\.kind)) AND \(isLaneFree) AND \(isNotRunning)"
        do {
            // Check with a read first, so that idle servers do not compete for the write lock.
            let due: SQL = "SELECT 1 FROM jobs WHERE \(isClaimable) AND run_at <= \(store.clock())"
            guard try await store.read({ try $0.exists(due) }) else { return nil }
            return try await store.write { db, now in
                try db.row(
                    """
                    UPDATE jobs SET run_at = \(now + Self.lease), attempts = attempts + 1
                    WHERE key = (SELECT key FROM jobs WHERE \(isClaimable) AND run_at <= \(now) ORDER BY run_at, key LIMIT 1)
                        AND run_at <= \(now)
                    RETURNING key, kind, payload, lane, attempts
                    """)
            }
        } catch {
            log.error("claiming a job: \(error)")
            return nil
        }
    }

    /// Keeps renewing the job's lease until the task is cancelled.
    private func renew(_ claim: Claim) async {
        while (try? await Task.sleep(for: Self.lease / 3)) != nil {
            _ = try? await store.write { db, now in
                try db.run(
                    "UPDATE jobs SET run_at = \(now + Self.lease) WHERE key = \(claim.key) AND attempts = \(claim.attempts)"
                )
            }
        }
    }

    private func perform(_ claim: Claim, with handler: JobHandler) async {
        let delay = claim.attempts < handler.maxAttempts ? Self.delay(afterAttempt: claim.attempts) : nil
        let renewal = Task { await renew(claim) }
        let outcome: @Sendable (Timestamp) -> SQL
        do {
            guard claim.attempts <= handler.maxAttempts else { throw LastAttemptNeverEnded() }
            try await handler.perform(claim.payload, JobAttempt(retryDelay: delay))
            outcome = { _ in "DELETE FROM jobs" }
        } catch _ where Task.isCancelled {
            outcome = { now in "UPDATE jobs SET run_at = \(now), attempts = attempts - 1" }
        } catch {
            log.error("job \(claim.key) (\(claim.kind)), attempt \(claim.attempts): \(error)")
            let cause = String(describing: error)
            outcome = { now in "UPDATE jobs SET run_at = \(delay.map { now + $0 }), last_error = \(cause)" }
        }
        renewal.cancel()
        await renewal.value
        do {
            try await store.write { db, now in try db.run("\(outcome(now)) WHERE key = \(claim.key)") }
        } catch {
            log.error("finishing job \(claim.key): \(error)")
        }
        freeSlots += 1
        running.remove(claim.key)
        if let lane = claim.lane { busyLanes.remove(lane) }
        wake()
    }
}
