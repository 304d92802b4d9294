import Cryptography
import Database
import TrigpointAPI

/// Allows so many attempts at something in a window of time. The count is in the database, so restarts keep it.
struct RateLimit: Sendable {
    struct Exceeded: Error {
        let wait: Duration
        var retryAfter: String { String(wait.components.seconds + 1) }
    }

    /// Hashed, because people sometimes type their password where the name belongs.
    private let subject: SHA256Digest
    private let allowed: Int
    private let window: Duration

    init(_ allowed: Int, per window: Duration, for subject: String...) {
        (self.allowed, self.window) = (allowed, window)
        self.subject = SHA256Digest(of: subject.joined(separator: "\n"))
    }

    /// Counts an attempt before it is made, so that attempts in parallel cannot slip through.
    func spend(in db: Connection, at now: Timestamp) throws {
        try db.run("DELETE FROM rate_limits WHERE subject = \(subject) AND resets_at <= \(now)")
        try db.forEachRow(
            """
            INSERT INTO rate_limits (subject, attempts, resets_at) VALUES (\(subject), 1, \(now + window))
            ON CONFLICT (subject) DO UPDATE SET attempts = rate_limits.attempts + 1
            RETURNING attempts, resets_at
            """
        ) { row in
            let (attempts, resetsAt): (Int, Timestamp) = try (row.next(), row.next())
            if attempts > allowed { throw Exceeded(wait: resetsAt - now) }
        }
    }

    /// Like `spend`, for what is quietly left undone beyond the limit.
    func allows(in db: Connection, at now: Timestamp) throws -> Bool {
        do { try spend(in: db, at: now) } catch is Exceeded { return false }
        return true
    }

    /// Takes back an attempt that turned out to be honest.
    func refund(in db: Connection) throws {
        try db.run("UPDATE rate_limits SET attempts = attempts - 1 WHERE subject = \(subject) AND attempts > 0")
    }
}
