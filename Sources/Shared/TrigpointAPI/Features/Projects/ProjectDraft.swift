public struct ProjectDraft: Codable, Hashable, Sendable {
    public var slug: String
    /// Defaults to the slug.
    public var name: String?
    public var preset: String
    public var description: String?
    /// Defaults to the preset's value.
    public var isPublic: Bool?
    /// Defaults to UTC.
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
