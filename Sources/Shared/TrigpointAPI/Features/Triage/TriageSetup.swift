public struct TriageSetup: Codable, Hashable, Sendable {
    public var rules: [RoutingRule]
    public var templates: [UpdateTemplate]

    public init(rules: [RoutingRule], templates: [UpdateTemplate]) {
        self.rules = rules
        self.templates = templates
    }
}

/// Sends new reports to a crew. Of the rules that fit, one that names a kind wins, and then one that names a ward.
public struct RoutingRule: Codable, Hashable, Sendable {
    /// The key of the choice field that holds the kind.
    public var field: String?
    public var kind: String?
    /// The name of an area.
    public var ward: String?
    public var crew: Crew.ID

    public init(field: String? = nil, kind: String? = nil, ward: String? = nil, crew: Crew.ID) {
        self.field = field
        self.kind = kind
        self.ward = ward
        self.crew = crew
    }
}

/// A text that staff often post as an update.
public struct UpdateTemplate: Codable, Hashable, Sendable {
    public var name: String
    public var text: String

    public init(name: String, text: String) {
        self.name = name
        self.text = text
    }
}

/// How many days a report may stay open before it is overdue.
public struct TargetTimes: Codable, Hashable, Sendable {
    /// The key of the choice field that holds the kind.
    public var field: String?
    /// The days for each kind.
    public var days: [String: Int]?
    /// The days for every other report.
    public var otherDays: Int?

    public init(field: String? = nil, days: [String: Int]? = nil, otherDays: Int? = nil) {
        self.field = field
        self.days = days
        self.otherDays = otherDays
    }

    private enum CodingKeys: String, CodingKey {
        case field, days
        case otherDays = "other_days"
    }
}

/// How many days after a report is closed its data is erased. Nil means never.
public struct Retention: Codable, Hashable, Sendable {
    /// Erases who reported it, their address and additions, and its private fields.
    public var detailsDays: Int?
    /// Erases the whole report. The dashboard still counts it.
    public var reportsDays: Int?

    public init(detailsDays: Int? = nil, reportsDays: Int? = nil) {
        self.detailsDays = detailsDays
        self.reportsDays = reportsDays
    }

    private enum CodingKeys: String, CodingKey {
        case detailsDays = "details_days"
        case reportsDays = "reports_days"
    }
}
