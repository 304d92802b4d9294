/// The fixes of the last few seconds. Moments are seconds on a monotonic clock.
struct RecentFixes: Sendable {
    static let freshness = 5.0

    private var entries: [(fix: Fix, moment: Double)] = []
    private var previous: (time: Timestamp, lag: Double)?
    /// How far the device's clock is ahead of the receiver's, in seconds.
    private var clockGap = 0.0

    /// The fixes that are still fresh, oldest first.
    func fresh(at now: Double) -> [Fix] { entries.filter { now - $0.moment <= Self.freshness }.map { $0.fix } }

    /// Adds a fix. Returns false for a repeat, or for one that was already stale when it arrived.
    mutating func add(_ fix: Fix, deviceTime: Timestamp, at now: Double) -> Bool {
        guard fix.time != previous?.time else { return false }
        let lag = Double(deviceTime.milliseconds - fix.time.milliseconds) / 1000
        // One old fix is from a cache. Several that are equally old are live, and one of the clocks is wrong.
        if abs(lag) <= Self.freshness {
            clockGap = 0
        } else if let previous, fix.time > previous.time, abs(lag - previous.lag) < 1 {
            clockGap = lag
        }
        previous = (fix.time, lag)

        let age = lag - clockGap
        guard abs(age) <= Self.freshness else { return false }
        entries.removeAll { now - $0.moment > Self.freshness }
        entries.append((fix, now - max(age, 0)))
        return true
    }
}
