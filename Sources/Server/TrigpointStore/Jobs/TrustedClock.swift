import Database
import Synchronization
import TrigpointAPI

/// The clock that decides when data expires and is deleted. It follows the system clock, except across a large jump.
///
/// A clock that was set ahead looks the same as a server that was switched off. So after a jump, the trusted time
/// advances only by the server's uptime, until the clock is corrected or `jumpConfirmationPeriod` has passed. The
/// trusted time is stored, so it survives a restart.
package final class TrustedClock: Sendable {
    package struct Reading: Sendable {
        /// The time to expire data by. It is never later than `clock`.
        package let trusted: Timestamp
        package let clock: Timestamp
        package let isDoubted: Bool
    }

    /// Jumps up to this size are accepted at once.
    package static let tolerance = Duration.days(2)
    static let jumpConfirmationPeriod = Duration.days(30)

    private let store: Store
    private let uptime: @Sendable () -> Duration
    /// The trusted time that this server last stored, and its uptime at that moment.
    private let last: Mutex<(time: Timestamp?, uptime: Duration)>

    package init(store: Store, uptime: @escaping @Sendable () -> Duration) {
        (self.store, self.uptime) = (store, uptime)
        last = Mutex((nil, uptime()))
    }

    /// The system clock's time minus the uptime. It changes only when the system clock is set.
    package var startOfUptime: Timestamp { store.clock() + uptime() * -1 }

    package func read() async throws -> Reading {
        try await store.write { db, now in
            let stored = try db.identity.trustedTime() ?? now
            let (former, present) = (self.last.withLock { $0 }, self.uptime())
            // If another server has advanced the stored time, that already includes the time since our last reading.
            let expected = former.time ?? stored == stored ? stored + (present - former.uptime) : stored
            let since: Timestamp = try db.value("SELECT clock_doubted_since FROM identity") ?? expected
            let hasJumped = max(now - expected, expected - now) > Self.tolerance
            let isDoubted = hasJumped && expected - since < Self.jumpConfirmationPeriod
            let time = isDoubted ? expected : now
            try db.run("UPDATE identity SET trusted_time = \(time), clock_doubted_since = \(isDoubted ? since : nil)")
            self.last.withLock { $0 = (time, present) }
            return Reading(trusted: min(time, now), clock: now, isDoubted: isDoubted)
        }
    }
}

extension IdentityQueries {
    /// Returns the stored trusted time or, before the first reading, the time of the last event.
    package func trustedTime() throws -> Timestamp? {
        try db.value("SELECT trusted_time FROM identity")
            ?? db.value("SELECT occurred_at FROM events ORDER BY key DESC LIMIT 1")
    }
}
