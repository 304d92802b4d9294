import Database
import Synchronization
import TrigpointAPI

/// The time by which things are destroyed. It follows the server's clock, except across a large jump.
///
/// A clock that has been set ahead cannot be told from a server that has been switched off. So after a jump the
/// trusted time goes on from where it was, by the time that the server runs, until the clock comes back or has
/// stayed for `probation`. It is kept in the store, and so outlasts a restart.
package final class TrustedClock: Sendable {
    package struct Reading: Sendable {
        /// Never later than `clock`.
        package let trusted: Timestamp
        package let clock: Timestamp
        package let isDoubted: Bool
    }

    /// Jumps up to this size are believed at once.
    package static let tolerance = Duration.days(2)
    static let probation = Duration.days(30)

    private let store: Store
    private let uptime: @Sendable () -> Duration
    /// What this server last stored, and when.
    private let last: Mutex<(time: Timestamp?, uptime: Duration)>

    package init(store: Store, uptime: @escaping @Sendable () -> Duration) {
        (self.store, self.uptime) = (store, uptime)
        last = Mutex((nil, uptime()))
    }

    /// It changes only when the clock is set.
    package var startOfUptime: Timestamp { store.clock() + uptime() * -1 }

    package func read() async throws -> Reading {
        try await store.write { db, now in
            let stored = try db.identity.trustedTime() ?? now
            let (former, present) = (self.last.withLock { $0 }, self.uptime())
            // If another server has moved it on, the time since the last reading is counted already.
            let expected = former.time ?? stored == stored ? stored + (present - former.uptime) : stored
            let since: Timestamp = try db.value("SELECT clock_doubted_since FROM identity") ?? expected
            let hasJumped = max(now - expected, expected - now) > Self.tolerance
            let isDoubted = hasJumped && expected - since < Self.probation
            let time = isDoubted ? expected : now
            try db.run("UPDATE identity SET trusted_time = \(time), clock_doubted_since = \(isDoubted ? since : nil)")
            self.last.withLock { $0 = (time, present) }
            return Reading(trusted: min(time, now), clock: now, isDoubted: isDoubted)
        }
    }
}

extension IdentityQueries {
    /// Before the first reading, the time of the last event stands in for it.
    package func trustedTime() throws -> Timestamp? {
        try db.value("SELECT trusted_time FROM identity")
            ?? db.value("SELECT occurred_at FROM events ORDER BY key DESC LIMIT 1")
    }
}
