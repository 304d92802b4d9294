public struct ProjectSettings: Codable, Hashable, Sendable {
    public var requiresTitle: Bool
    /// The keys of the fields that the first form always requires.
    public var requiredFields: [String]
    /// The statuses that a report can have. A new report gets the first.
    public var statuses: [String]
    /// The meaning of each status. A status that is not listed means `open`.
    public var statusMeanings: [String: StatusMeaning]?
    public var capture: CaptureRules
    /// The statuses that reviews set, or nil if reports are not reviewed.
    @Nullable public var review: ReviewStatuses?
    /// The length of the longer side, in pixels, to which the field app shrinks photos before it signs and sends them.
    @Nullable public var shrinkToPx: Int?
    /// The features that are switched on.
    public var features: [ProjectFeature]
    /// Nil means the defaults. See `Project.community`.
    public var community: CommunitySettings?
    public var site: SiteSettings?
    /// The version of the project's terms and privacy notice, or nil if it has none.
    public var termsVersion: Int?
    public var targets: TargetTimes?
    public var retention: Retention?
    /// When a contest's result was published. Nothing that it rests on can change after that.
    public var resultAt: Timestamp?
    /// Whether `trigpoint demo` created the project.
    public var isSample: Bool?

    public init(
        requiresTitle: Bool, requiredFields: [String], statuses: [String], capture: CaptureRules = .casual,
        review: ReviewStatuses? = nil, shrinkToPx: Int? = nil, features: [ProjectFeature] = [],
        community: CommunitySettings? = nil
    ) {
        self.requiresTitle = requiresTitle
        self.requiredFields = requiredFields
        self.statuses = statuses
        self.capture = capture
        self.review = review
        self.community = community
        self.features = features
        self.shrinkToPx = shrinkToPx
    }

    /// Returns whether a title is required and `title` is nil or blank.
    package func isMissing(title: String?) -> Bool { requiresTitle && title?.allSatisfy(\.isWhitespace) ?? true }

    private enum CodingKeys: String, CodingKey {
        case statuses, capture, review, features, community, site, targets, retention
        case termsVersion = "terms_version"
        case resultAt = "result_at"
        case isSample = "is_sample"
        case statusMeanings = "status_meanings"
        case shrinkToPx = "shrink_to_px"
        case requiresTitle = "requires_title"
        case requiredFields = "required_fields"
    }
}
