import Cryptography
import Database
import TrigpointAPI

/// Allows so many attempts at something in a window of time. The count is in the database, so restarts keep it.
package struct RateLimit: Sendable {
    package struct Exceeded: Error {
        let wait: Duration
        /// A sentence that says which limit it is, where "too many attempts" would not.
        let reason: String?
        package var retryAfter: String { String(wait.components.seconds + 1) }
    }

    /// Hashed, because people sometimes type their password where the name belongs.
    private let subject: SHA256Digest
    private let allowed: Int
    private let window: Duration
    private let reason: String?

    package init(_ allowed: Int, per window: Duration, for subject: String..., reason: String? = nil) {
        (self.allowed, self.window, self.reason) = (allowed, window, reason)
        self.subject = SHA256Digest(of: subject.joined(separator: "\n"))
    }

    /// Counts an attempt before it is made, so that attempts in parallel cannot slip through.
    package func spend(_ count: Int = 1, in db: Connection, at now: Timestamp) throws {
        // A window that ends later than any can was opened by a clock that ran ahead. Servers' clocks differ a little.
        let isOver: SQL = "resets_at <= \(now) OR resets_at > \(now + window + .minutes(5))"
        try db.run("DELETE FROM rate_limits WHERE subject = \(subject) AND (\(isOver))")
        try db.forEachRow(
            """
            INSERT INTO rate_limits (subject, attempts, resets_at) VALUES (\(subject), \(count), \(now + window))
            ON CONFLICT (subject) DO UPDATE SET attempts = rate_limits.attempts + excluded.attempts
            RETURNING attempts, resets_at
            """
        ) { row in
            let (attempts, resetsAt): (Int, Timestamp) = try (row.next(), row.next())
            if attempts > allowed { throw Exceeded(wait: resetsAt - now, reason: reason) }
        }
    }

    /// Like `spend`, for what is quietly left undone beyond the limit.
    func allows(in db: Connection, at now: Timestamp) throws -> Bool {
        do { try spend(in: db, at: now) } catch is Exceeded { return false }
        return true
    }

    /// Takes back an attempt that turned out to be honest.
    func refund(_ count: Int = 1, in db: Connection) throws {
        try db.run(
            "UPDATE rate_limits SET attempts = attempts - \(count) WHERE subject = \(subject) AND attempts >= \(count)")
    }
}
