import Database
import TrigpointAPI

extension Store {
    /// Runs one of a series of writes, and then pauses for as long as it held the write lock.
    ///
    /// An upload takes several transactions. Without the pause, each of them would wait for a write of the series.
    @discardableResult
    package func writeThenPause<Value: Sendable>(
        _ body: @escaping @Sendable (_ db: Connection, _ now: Timestamp) throws -> Value
    ) async throws -> Value {
        let (start, value) = try await write { db, now in (ContinuousClock.now, try body(db, now)) }
        await Self.pause(afterWritingSince: start)
        return value
    }

    /// Pauses for as long as has passed since `start`, up to a limit, even in a task that is cancelled.
    package static func pause(afterWritingSince start: ContinuousClock.Instant) async {
        let duration = min(.now - start, .milliseconds(250))
        await Task { try? await Task.sleep(for: duration) }.value
    }
}
