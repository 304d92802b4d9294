public struct Project: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<Project>

    public var id: ID
    public var slug: String
    public var name: String
    public var description: String
    /// Whether anyone may see its reports, without their originals and capture records.
    public var isPublic: Bool
    /// An IANA time zone name. It is assumed for photos that do not record their offset from UTC.
    public var timeZone: String
    public var settings: ProjectSettings
    /// The current version of the project's forms.
    public var formVersion: Int
    public var createdAt: Timestamp
    /// Set while the project is deleted and can still be restored.
    public var deletedAt: Timestamp?
    /// The caller's role in the project. An admin acts as an owner.
    @Nullable public var role: Role?
    /// Set once the caller has joined without a role, or has been blocked.
    public var participation: Participation?
    /// The caller's permissions, from their role, their participation and the settings. An app should offer only these.
    public var can: [Ability]?
    /// The fields whose values only reviewers, owners and a report's author see. Set for callers who can be authors.
    public var privateFields: [String]?
    public var audience: ReportAudience?
    /// The organisation's name and logo. Only a public project has this.
    public var letterhead: Letterhead?
    /// When `community.opensOn` begins, in the project's time zone.
    public var opensAt: Timestamp?
    /// When `community.closesOn` ends.
    public var closesAt: Timestamp?
    /// Set for owners while the server is still making a large change to the project. See `listRunningChanges`.
    public var isChanging: Bool?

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
        case id, slug, name, description, settings, role, participation, can, audience, letterhead
        case privateFields = "private_fields"
        case opensAt = "opens_at"
        case closesAt = "closes_at"
        case isChanging = "is_changing"
        case isPublic = "is_public"
        case timeZone = "time_zone"
        case formVersion = "form_version"
        case createdAt = "created_at"
        case deletedAt = "deleted_at"
    }
}
