import Cryptography
import Database
import TrigpointAPI

/// Allows a number of attempts per time window. The count is stored in the database, so it survives restarts.
package struct RateLimit: Sendable {
    package struct Exceeded: Error {
        let wait: Duration
        /// A sentence that explains the limit, where "too many attempts" is not enough.
        let reason: String?
        package var retryAfter: String { String(wait.components.seconds + 1) }
    }

    /// What is being limited. It is hashed, because people sometimes type their password into the name field.
    private let subject: SHA256Digest
    private let allowed: Int
    private let window: Duration
    private let reason: String?

    package init(_ allowed: Int, per window: Duration, for subject: String..., reason: String? = nil) {
        (self.allowed, self.window, self.reason) = (allowed, window, reason)
        self.subject = SHA256Digest(of: subject.joined(separator: "\n"))
    }

    /// Counts an attempt, and throws `Exceeded` if it is over the limit. Call it before the attempt, so that concurrent
    /// attempts cannot slip through.
    package func spend(_ count: Int = 1, in db: Connection, at now: Timestamp) throws {
        // A window that ends too far ahead came from a wrong clock. Five minutes allow for skew between servers.
        let isOver: SQL = "resets_at <= \(now) OR resets_at > \(now + window + .minutes(5))"
        try db.run("DELETE FROM rate_limits WHERE subject = \(subject) AND (\(isOver))")
        try db.forEachRow(
            """
            INSERT INTO rate_limits (subject, attempts, resets_at) VALUES (\(subject), \(count), \(now + window))
            ON CONFLICT (subject) DO UPDATE SET attempts = rate_limits.attempts + excluded.attempts
            RETURNING attempts, resets_at
            """
        ) { row in
            let (attempts, resetsAt): (Int, Timestamp) = try (row["attempts"], row["resets_at"])
            if attempts > allowed { throw Exceeded(wait: resetsAt - now, reason: reason) }
        }
    }

    /// Like `spend`, but returns false instead of throwing when the limit is exceeded.
    func spendIfAllowed(in db: Connection, at now: Timestamp) throws -> Bool {
        do { try spend(in: db, at: now) } catch is Exceeded { return false }
        return true
    }

    /// Stops counting an attempt that turned out to be legitimate.
    func refund(_ count: Int = 1, in db: Connection) throws {
        try db.run(
            "UPDATE rate_limits SET attempts = attempts - \(count) WHERE subject = \(subject) AND attempts >= \(count)")
    }
}
