public struct ProjectDraft: Codable, Hashable, Sendable {
    public var slug: String
    /// The slug, unless given.
    public var name: String?
    public var preset: String
    public var description: String?
    /// As in the preset, unless given.
    public var isPublic: Bool?
    /// UTC, unless given.
    public var timeZone: String?

    public init(
        slug: String, name: String? = nil, preset: String, description: String? = nil, isPublic: Bool? = nil,
        timeZone: String? = nil
    ) {
        self.slug = slug
        self.name = name
        self.preset = preset
        self.description = description
        self.isPublic = isPublic
        self.timeZone = timeZone
    }

    private enum CodingKeys: String, CodingKey {
        case slug, name, preset, description
        case isPublic = "is_public"
        case timeZone = "time_zone"
    }
}

/// What is left out stays as it is.
public struct ProjectEdit: Codable, Hashable, Sendable {
    public var name: String?
    public var description: String?
    public var isPublic: Bool?
    public var timeZone: String?
    public var requiresTitle: Bool?
    /// Makes just these required in the first form, adding text fields for those that it lacks.
    public var requiredFields: [String]?
    /// Replaces all the rules.
    public var capture: CaptureRules?
    /// Zero sends photos as they are.
    public var shrinkToPx: Int?
    /// Switches the features that it names on or off.
    public var features: [String: Bool]?
    /// Replaces all these settings.
    public var community: CommunitySettings?

    public init(
        name: String? = nil, description: String? = nil, isPublic: Bool? = nil, timeZone: String? = nil,
        requiresTitle: Bool? = nil, requiredFields: [String]? = nil, capture: CaptureRules? = nil,
        shrinkToPx: Int? = nil, features: [String: Bool]? = nil, community: CommunitySettings? = nil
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
        case name, description, capture, features, community
        case shrinkToPx = "shrink_to_px"
        case isPublic = "is_public"
        case timeZone = "time_zone"
        case requiresTitle = "requires_title"
        case requiredFields = "required_fields"
    }
}
