public struct Project: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<Project>

    public var id: ID
    public var slug: String
    public var name: String
    public var description: String
    /// Whether anyone may see its reports, without their originals and capture records.
    public var isPublic: Bool
    /// An IANA name. Photos that do not tell their offset from UTC are assumed to be in it.
    public var timeZone: String
    public var settings: ProjectSettings
    /// The present version of its forms.
    public var formVersion: Int
    public var createdAt: Timestamp
    /// What the caller may do here. An admin acts as an owner.
    @Nullable public var role: Role?
    /// Set once the caller has joined without a role, or has been blocked.
    public var participation: Participation?

    package init(
        id: ID, slug: String, name: String, description: String, isPublic: Bool, timeZone: String,
        settings: ProjectSettings, formVersion: Int, createdAt: Timestamp, role: Role?
    ) {
        self.id = id
        self.slug = slug
        self.name = name
        self.description = description
        self.isPublic = isPublic
        self.timeZone = timeZone
        self.settings = settings
        self.formVersion = formVersion
        self.createdAt = createdAt
        self.role = role
    }

    private enum CodingKeys: String, CodingKey {
        case id, slug, name, description, settings, role, participation
        case isPublic = "is_public"
        case timeZone = "time_zone"
        case formVersion = "form_version"
        case createdAt = "created_at"
    }
}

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

    private enum CodingKeys: String, CodingKey {
        case statuses, capture, review, features, community
        case isSample = "is_sample"
        case statusMeanings = "status_meanings"
        case shrinkToPx = "shrink_to_px"
        case requiresTitle = "requires_title"
        case requiredFields = "required_fields"
    }
}

/// Starting values for a project. The project does not remember which preset it came from.
public struct Preset: Codable, Hashable, Sendable, Identifiable {
    public var id: String
    public var name: String
    public var summary: String
    public var isPublic: Bool
    public var settings: ProjectSettings
    public var forms: [ReportForm]

    package init(
        id: String, name: String, summary: String, isPublic: Bool, settings: ProjectSettings, forms: [ReportForm]
    ) {
        self.id = id
        self.name = name
        self.summary = summary
        self.isPublic = isPublic
        self.settings = settings
        self.forms = forms
    }

    private enum CodingKeys: String, CodingKey {
        case id, name, summary, settings, forms
        case isPublic = "is_public"
    }
}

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
