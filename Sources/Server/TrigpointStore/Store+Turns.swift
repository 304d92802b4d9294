import Database
import TrigpointAPI

extension Store {
    /// Runs one of a series of writes. If someone else has written meanwhile, it then pauses for as long as it held the
    /// write lock.
    ///
    /// An upload takes several transactions. Without the pause, each of them would wait for a write of the series.
    @discardableResult
    package func writeThenPause<Value: Sendable>(
        _ body: @escaping @Sendable (_ db: Connection, _ now: Timestamp) throws -> Value
    ) async throws -> Value {
        let (start, value) = try await write(isInBackground: true) { db, now in (ContinuousClock.now, try body(db, now))
        }
        let held = ContinuousClock.now - start
        // The short pause lets in a command that runs beside the server.
        await Self.pause(for: pool.quietTime < held * 3 ? held : held / 10)
        return value
    }

    /// Returns how long a batch may work: `usual`, or eight times that while nobody else writes, because a commit costs
    /// more than a short batch. Ask again after each step, so that the batch ends when a writer comes.
    package func batchDuration(usually usual: Duration) -> Duration { pool.quietTime > .seconds(1) ? usual * 8 : usual }

    /// Pauses, up to a limit, even in a task that is cancelled.
    package static func pause(for duration: Duration) async {
        await Task { try? await Task.sleep(for: min(duration, .milliseconds(250))) }.value
    }
}
