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
