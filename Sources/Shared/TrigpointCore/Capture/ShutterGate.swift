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
        /// The fix that a photo would get. Nil when none is fresh.
        public var fix: Fix?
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

    public static let countdownSeconds = 5.0
    /// How many inaccurate fixes casual rules wait for. `patience` is their limit in seconds without an accurate one.
    private static let tries = 3
    private static let patience = 8.0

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
        let wasInterrupted = recent.fresh(at: now).isEmpty
        guard recent.add(fix, deviceTime: deviceTime, at: now) else { return }
        isPositionUnavailable = false
        if fix.accuracy <= rules.accuracy { (failedTries, waitingSince) = (0, now) } else { failedTries += 1 }

        if let count = rules.sampleCount {
            if wasInterrupted || hasLeftSamples(at: now) { samples = [] }
            if fix.accuracy <= rules.accuracy || hasGivenUp(at: now) {
                samples = Array((samples + [fix.position]).suffix(max(count, 1)))
            }
        }
        if countdownStart != nil { brokenCondition = brokenCondition ?? reading(at: now).wait }
    }

    public func reading(at now: Double) -> Reading {
        let fresh = recent.fresh(at: now)
        guard let newest = fresh.last else {
            return hasGivenUp(at: now) ? Reading(isFallback: true) : Reading(wait: .position)
        }
        let good = fresh.last { $0.accuracy <= rules.accuracy }
        let best = fresh.reversed().min { $0.accuracy < $1.accuracy }
        var reading = Reading(
            fix: good ?? best, sampleCount: samples.count, isStill: Self.isStill(fresh, around: newest))
        reading.isFallback = good == nil && hasGivenUp(at: now)
        if let count = rules.sampleCount, samples.count >= count { reading.centroid = Coordinate(centroidOf: samples) }

        if good == nil, !reading.isFallback {
            reading.wait = .accuracy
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

    /// Whether the last three fixes are all far from the samples. A single stray fix does not count: the centroid
    /// ignores it.
    private func hasLeftSamples(at now: Double) -> Bool {
        let latest = recent.fresh(at: now).suffix(3)
        guard latest.count == 3, let centre = Coordinate(centroidOf: samples) else { return false }
        return latest.allSatisfy { $0.position.distance(to: centre) > max($0.accuracy, 5) }
    }

    /// Whether the fixes stay within the few metres by which a resting receiver drifts. A walker moves further than
    /// that.
    private static func isStill(_ fixes: [Fix], around newest: Fix) -> Bool {
        let tolerance = min(max(newest.accuracy / 2, 3), 20)
        return fixes.count >= 2 && fixes.allSatisfy { $0.position.distance(to: newest.position) <= tolerance }
    }
}
