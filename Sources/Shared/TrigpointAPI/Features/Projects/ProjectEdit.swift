/// A change to a project. Omitted values stay unchanged.
public struct ProjectEdit: Codable, Hashable, Sendable {
    public var name: String?
    public var description: String?
    public var isPublic: Bool?
    public var timeZone: String?
    public var requiresTitle: Bool?
    /// Makes exactly these fields required in the first form, and adds a text field for each one that it lacks.
    public var requiredFields: [String]?
    public var capture: CaptureEdit?
    /// The new `ProjectSettings.shrinkToPx`. Zero turns shrinking off.
    public var shrinkToPx: Int?
    /// Switches the named features on or off.
    public var features: [String: Bool]?
    public var community: CommunityEdit?
    /// Each of these three is replaced as a whole.
    public var site: SiteSettings?
    public var targets: TargetTimes?
    public var retention: Retention?

    public init(
        name: String? = nil, description: String? = nil, isPublic: Bool? = nil, timeZone: String? = nil,
        requiresTitle: Bool? = nil, requiredFields: [String]? = nil, capture: CaptureEdit? = nil,
        shrinkToPx: Int? = nil, features: [String: Bool]? = nil, community: CommunityEdit? = nil
    ) {
        self.community = community
        self.features = features
        self.name = name
        self.description = description
        self.isPublic = isPublic
        self.timeZone = timeZone
        self.requiresTitle = requiresTitle
        self.requiredFields = requiredFields
        self.capture = capture
        self.shrinkToPx = shrinkToPx
    }

    private enum CodingKeys: String, CodingKey {
        case name, description, capture, features, community, site, targets, retention
        case shrinkToPx = "shrink_to_px"
        case isPublic = "is_public"
        case timeZone = "time_zone"
        case requiresTitle = "requires_title"
        case requiredFields = "required_fields"
    }
}

/// A change to some of a project's `CaptureRules`.
public struct CaptureEdit: Codable, Hashable, Sendable {
    public var accuracy: Double?
    public var isStrict: Bool?
    public var requiresStillness: Bool?
    public var sampleCount: Change<Int?>
    public var allowsManualPosition: Bool?

    public init(
        accuracy: Double? = nil, isStrict: Bool? = nil, requiresStillness: Bool? = nil,
        sampleCount: Change<Int?> = .keep, allowsManualPosition: Bool? = nil
    ) {
        self.accuracy = accuracy
        self.isStrict = isStrict
        self.requiresStillness = requiresStillness
        self.sampleCount = sampleCount
        self.allowsManualPosition = allowsManualPosition
    }

    /// Sets every rule.
    public init(_ rules: CaptureRules) {
        self.init(
            accuracy: rules.accuracy, isStrict: rules.isStrict, requiresStillness: rules.requiresStillness,
            sampleCount: .set(rules.sampleCount), allowsManualPosition: rules.allowsManualPosition)
    }

    private enum CodingKeys: String, CodingKey {
        case accuracy = "accuracy_m"
        case isStrict = "is_strict"
        case requiresStillness = "requires_stillness"
        case sampleCount = "sample_count"
        case allowsManualPosition = "allows_manual_position"
    }
}

/// A change to some of a project's `CommunitySettings`.
public struct CommunityEdit: Codable, Hashable, Sendable {
    public var feedOrder: FeedOrder?
    public var flagThreshold: Int?
    public var roundingM: Change<Int?>
    public var opensOn: Change<CalendarDate?>
    public var closesOn: Change<CalendarDate?>
    public var entryLimit: Change<Int?>

    public init(
        feedOrder: FeedOrder? = nil, flagThreshold: Int? = nil, roundingM: Change<Int?> = .keep,
        opensOn: Change<CalendarDate?> = .keep, closesOn: Change<CalendarDate?> = .keep,
        entryLimit: Change<Int?> = .keep
    ) {
        self.feedOrder = feedOrder
        self.flagThreshold = flagThreshold
        self.roundingM = roundingM
        self.opensOn = opensOn
        self.closesOn = closesOn
        self.entryLimit = entryLimit
    }

    private enum CodingKeys: String, CodingKey {
        case feedOrder = "feed_order"
        case flagThreshold = "flag_threshold"
        case roundingM = "rounding_m"
        case opensOn = "opens_on"
        case closesOn = "closes_on"
        case entryLimit = "entry_limit"
    }
}
