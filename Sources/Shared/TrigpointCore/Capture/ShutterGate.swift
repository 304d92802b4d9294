/// Decides from a stream of fixes whether a photo may be taken now, and with which position.
///
/// Moments are seconds on a monotonic clock, so a wrong time of day changes nothing.
public struct ShutterGate: Sendable {
    /// The condition that the shutter is waiting for.
    public enum Wait: Int, Sendable {
        case position = 1
        case accuracy, stillness, samples
    }

    public struct Reading: Hashable, Sendable {
        /// The condition that is not met yet, or nil if a photo may be taken.
        public var wait: Wait?
        /// The fix that a photo would get. Under strict rules it is always fresh.
        public var fix: Fix?
        /// The age of `fix` in seconds or, without one, of the last fix that there was.
        public var age: Double?
        /// Whether there has been a fix, and none is fresh.
        public var isStale = false
        /// The average position, once there are enough samples.
        public var centroid: Coordinate?
        public var sampleCount = 0
        public var isStill = false
        /// Whether casual rules have stopped waiting for a good enough fix.
        public var isFallback = false
    }

    public enum Countdown: Hashable, Sendable {
        case running(secondsLeft: Int)
        case passed
        case rejected(Wait)
    }

    /// For how many seconds a fix is fresh.
    public static let freshness = RecentFixes.freshness
    public static let countdownSeconds = 5.0
    /// How many inaccurate fixes casual rules wait for. `patience` is their limit in seconds without an accurate one.
    private static let tries = 3
    private static let patience = 8.0
    /// The longest silence in seconds that averaging and standing still survive. A resting phone reports seldom.
    private static let longestGap = 30.0
    /// For how many seconds casual rules use the last fix, as after a step indoors.
    private static let lastFixLifetime = 600.0

    public let rules: CaptureRules
    /// Whether no fix can be expected, as when permission is denied. Casual rules then do not wait for one.
    public var isPositionUnavailable = false

    private var recent = RecentFixes()
    private var samples: [Coordinate] = []
    private var failedTries = 0
    private var waitingSince: Double
    private var countdownStart: Double?
    private var brokenCondition: Wait?

    public init(rules: CaptureRules, at now: Double) {
        self.rules = rules
        waitingSince = now
    }

    public mutating func add(_ fix: Fix, deviceTime: Timestamp, at now: Double) {
        let silence = recent.last(at: now)?.age ?? 0
        guard recent.add(fix, deviceTime: deviceTime, at: now) else { return }
        isPositionUnavailable = false
        if fix.accuracy <= rules.accuracy { (failedTries, waitingSince) = (0, now) } else { failedTries += 1 }

        if let count = rules.sampleCount {
            if silence > Self.longestGap || hasLeftSamples(after: silence, at: now) { samples = [] }
            if fix.accuracy <= rules.accuracy || hasGivenUp(at: now) {
                samples = Array((samples + [fix.position]).suffix(max(count, 1)))
            }
        }
        if countdownStart != nil { brokenCondition = brokenCondition ?? reading(at: now).wait }
    }

    public func reading(at now: Double) -> Reading {
        let fresh = recent.fresh(at: now)
        var reading = Reading(age: recent.last(at: now)?.age, sampleCount: samples.count)
        reading.isStale = fresh.isEmpty && reading.age != nil
        let candidates = fresh.isEmpty ? lastUsableFixes(at: now) : fresh
        let good = candidates.last { $0.accuracy <= rules.accuracy }
        reading.isFallback = good == nil && hasGivenUp(at: now)
        guard let fix = good ?? candidates.reversed().min(by: { $0.accuracy < $1.accuracy }) else {
            reading.wait = reading.isFallback ? nil : .position
            return reading
        }
        (reading.fix, reading.age) = (fix, recent.age(of: fix, at: now))
        reading.isStill = !isSilent(at: now) && Self.isStill(recent.latest(at: now, atMostApart: Self.longestGap))
        if let count = rules.sampleCount, samples.count >= count { reading.centroid = Coordinate(centroidOf: samples) }

        if good == nil, !reading.isFallback {
            reading.wait = .accuracy
        } else if isSilent(at: now) {
            // Neither standing still nor averaging can finish without fixes.
            reading.isFallback = true
        } else if rules.requiresStillness, !reading.isStill {
            reading.wait = .stillness
        } else if rules.sampleCount != nil, reading.centroid == nil {
            reading.wait = .samples
        }
        return reading
    }

    /// Starts the countdown. Then call `countdown(at:)` until that is no longer running.
    public mutating func pressShutter(at now: Double) { (countdownStart, brokenCondition) = (now, nil) }

    /// The state of the countdown, which passes at once unless the rules require standing still. A condition that
    /// breaks for a moment rejects the shot.
    public mutating func countdown(at now: Double) -> Countdown {
        brokenCondition = brokenCondition ?? reading(at: now).wait
        if let brokenCondition { return .rejected(brokenCondition) }
        let left = rules.requiresStillness ? Self.countdownSeconds - (now - (countdownStart ?? now)) : 0
        return left > 0 ? .running(secondsLeft: Int(min(left, Self.countdownSeconds).rounded(.up))) : .passed
    }

    private func hasGivenUp(at now: Double) -> Bool {
        !rules.isStrict && (isPositionUnavailable || failedTries >= Self.tries || now - waitingSince >= Self.patience)
    }

    /// The last fix, if the rules let a photo have it although it is no longer fresh.
    private func lastUsableFixes(at now: Double) -> [Fix] {
        guard !rules.isStrict, let last = recent.last(at: now), last.age <= Self.lastFixLifetime else { return [] }
        return [last.fix]
    }

    private func isSilent(at now: Double) -> Bool { recent.last(at: now)?.age ?? .infinity > Self.longestGap }

    /// Whether the last three fixes are all far from the samples. A single stray fix does not count, as the centroid
    /// ignores it, unless it ends a silence in which the phone could have been carried there.
    private func hasLeftSamples(after silence: Double, at now: Double) -> Bool {
        let needed = silence > RecentFixes.freshness ? 1 : 3
        let latest = recent.fresh(at: now).suffix(needed)
        guard latest.count == needed, let centre = Coordinate(centroidOf: samples) else { return false }
        return latest.allSatisfy { $0.position.distance(to: centre) > max($0.accuracy, 5) }
    }

    /// Whether the fixes stay within the few metres by which a resting receiver drifts. A walker moves further than
    /// that.
    private static func isStill(_ fixes: [Fix]) -> Bool {
        guard fixes.count >= 2, let newest = fixes.last else { return false }
        let tolerance = min(max(newest.accuracy / 2, 3), 20)
        return fixes.allSatisfy { $0.position.distance(to: newest.position) <= tolerance }
    }
}
