/// Starting values for a project. The project does not remember which preset it came from.
public struct Preset: Codable, Hashable, Sendable, Identifiable {
    /// A value that the project's owners are told of at once, until they choose other people.
    public struct Alert: Codable, Hashable, Sendable {
        public var field: String
        public var value: String

        package init(field: String, value: String) { (self.field, self.value) = (field, value) }
    }

    public var id: String
    public var name: String
    public var summary: String
    public var isPublic: Bool
    public var settings: ProjectSettings
    public var forms: [ReportForm]
    public var alerts: [Alert]?

    package init(
        id: String, name: String, summary: String, isPublic: Bool, settings: ProjectSettings, forms: [ReportForm],
        alerts: [Alert]? = nil
    ) {
        self.id = id
        self.name = name
        self.summary = summary
        self.isPublic = isPublic
        self.settings = settings
        self.forms = forms
        self.alerts = alerts
    }

    private enum CodingKeys: String, CodingKey {
        case id, name, summary, settings, forms, alerts
        case isPublic = "is_public"
    }
}
