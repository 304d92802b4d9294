public struct ProjectSettings: Codable, Hashable, Sendable {
    public var requiresTitle: Bool
    /// The keys of the fields that the first form always requires.
    public var requiredFields: [String]
    /// A new report gets the first.
    public var statuses: [String]
    /// By status. One that is left out means `open`.
    public var statusMeanings: [String: StatusMeaning]?
    public var capture: CaptureRules
    /// Nil where reports are not reviewed.
    @Nullable public var review: ReviewStatuses?
    /// Has the field app shrink photos to this longer side before it signs and sends them.
    @Nullable public var shrinkToPx: Int?
    /// Those that are switched on.
    public var features: [ProjectFeature]
    /// Nil stands for the defaults. See `Project.community`.
    public var community: CommunitySettings?
    /// True in the projects that `trigpoint demo` makes.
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

    /// Whether it wants a title and this is none.
    package func misses(title: String?) -> Bool { requiresTitle && title?.allSatisfy(\.isWhitespace) ?? true }

    private enum CodingKeys: String, CodingKey {
        case statuses, capture, review, features, community
        case isSample = "is_sample"
        case statusMeanings = "status_meanings"
        case shrinkToPx = "shrink_to_px"
        case requiresTitle = "requires_title"
        case requiredFields = "required_fields"
    }
}
