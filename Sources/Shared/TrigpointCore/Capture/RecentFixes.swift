/// The fixes of the last few seconds, and the last two of any age. Moments are seconds on a monotonic clock.
struct RecentFixes: Sendable {
    static let freshness = 5.0

    private var entries: [(fix: Fix, moment: Double)] = []
    private var previous: (time: Timestamp, lag: Double)?
    /// How far the device's clock is ahead of the receiver's, in seconds.
    private var clockGap = 0.0

    /// The fixes that are still fresh, oldest first.
    func fresh(at now: Double) -> [Fix] { entries.filter { now - $0.moment <= Self.freshness }.map { $0.fix } }

    /// The newest fix, however old, with its age in seconds.
    func last(at now: Double) -> (fix: Fix, age: Double)? { entries.last.map { ($0.fix, now - $0.moment) } }

    /// The fixes that show whether the phone stands still: the fresh ones or, where fixes are rare, the last two.
    func latest(at now: Double, atMostApart gap: Double) -> [Fix] {
        let fresh = fresh(at: now)
        guard fresh.count < 2, let newest = entries.last else { return fresh }
        return entries.suffix(2).filter { newest.moment - $0.moment <= gap }.map { $0.fix }
    }

    func age(of fix: Fix, at now: Double) -> Double? { entries.last { $0.fix == fix }.map { now - $0.moment } }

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
        while entries.count > 1, now - entries[0].moment > Self.freshness { entries.removeFirst() }
        entries.append((fix, now - max(age, 0)))
        return true
    }
}
