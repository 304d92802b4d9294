/// A project's requirements for a photo's position. The rules guide the app; the server keeps a photo that breaks them.
public struct CaptureRules: Hashable, Sendable {
    public enum Breach: String, CaseIterable, Sendable {
        case accuracy, stillness, averaging
        case manualPosition = "manual_position"
    }

    public static let casual = CaptureRules(accuracy: 100, isStrict: false)
    public static let strict = CaptureRules(accuracy: 10, isStrict: true, allowsManualPosition: false)

    public static let accuracies = 1.0...10_000.0
    public static let sampleCounts = 1...50
    public static let usualSampleCount = 20

    /// The radius in metres that a fix must be within.
    public var accuracy: Double
    /// Whether the shutter stays locked without such a fix, instead of falling back to the best there is.
    public var isStrict: Bool
    public var requiresStillness: Bool
    /// How many fixes are averaged. Nil takes the newest alone.
    public var sampleCount: Int?
    public var allowsManualPosition: Bool

    public init(
        accuracy: Double, isStrict: Bool, requiresStillness: Bool = false, sampleCount: Int? = nil,
        allowsManualPosition: Bool = true
    ) {
        self.accuracy = accuracy
        self.isStrict = isStrict
        self.requiresStillness = requiresStillness
        self.sampleCount = sampleCount
        self.allowsManualPosition = allowsManualPosition
    }

    /// The rules with the user's own sample count. Users may turn averaging on or raise it, but not go below the
    /// project's count.
    public func raisingSampleCount(to wanted: Int?) -> CaptureRules {
        guard let wanted else { return self }
        var rules = self
        rules.sampleCount = min(max(wanted, sampleCount ?? Self.sampleCounts.lowerBound), Self.sampleCounts.upperBound)
        return rules
    }

    /// The rules that a photo broke, or cannot show that it kept.
    public func breaches(accuracy: Double?, wasStill: Bool, sampleCount: Int?, isPositionManual: Bool) -> [Breach] {
        Breach.allCases.filter { breach in
            switch breach {
            case .accuracy: !(accuracy ?? .infinity <= self.accuracy)
            case .stillness: requiresStillness && !wasStill
            case .averaging: sampleCount ?? 0 < self.sampleCount ?? 0
            case .manualPosition: isPositionManual && !allowsManualPosition
            }
        }
    }
}
