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
    /// Set while it is deleted, and can still be restored.
    public var deletedAt: Timestamp?
    /// What the caller may do here. An admin acts as an owner.
    @Nullable public var role: Role?
    /// Set once the caller has joined without a role, or has been blocked.
    public var participation: Participation?
    /// What the caller's role, their participation and the settings come to. An app offers only these.
    public var can: [Ability]?
    /// For those who have reports here: the fields whose values only reviewers, owners and a report's author see.
    public var privateFields: [String]?
    public var audience: ReportAudience?
    /// When `community.opensOn` begins, in the project's time zone.
    public var opensAt: Timestamp?
    /// When `community.closesOn` ends.
    public var closesAt: Timestamp?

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
        case id, slug, name, description, settings, role, participation, can, audience
        case privateFields = "private_fields"
        case opensAt = "opens_at"
        case closesAt = "closes_at"
        case isPublic = "is_public"
        case timeZone = "time_zone"
        case formVersion = "form_version"
        case createdAt = "created_at"
        case deletedAt = "deleted_at"
    }
}
