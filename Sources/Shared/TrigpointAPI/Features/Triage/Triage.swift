/// One action on up to 200 reports. It is taken on all of them, or on none.
public struct TriageStep: Codable, Hashable, Sendable {
    public var action: TriageAction
    /// The reports, each with the version that the reviewer saw.
    public var reports: [BulkEdit.ReportVersion]
    /// A public update to post on each.
    public var update: String?
    /// For `assign`: the crew, or nil for none.
    public var crew: Crew.ID?

    public init(action: TriageAction, reports: [BulkEdit.ReportVersion], update: String? = nil, crew: Crew.ID? = nil) {
        self.action = action
        self.reports = reports
        self.update = update
        self.crew = crew
    }
}

public typealias TriageAction = Keyword<TriageStep>

extension TriageAction {
    public static let release: Self = "release"
    /// Gives the first status that means `cleaned`.
    public static let close: Self = "close"
    public static let reject: Self = "reject"
    public static let delete: Self = "delete"
    public static let assign: Self = "assign"
    /// Only posts the update.
    public static let update: Self = "update"
}

extension API {
    public static let triage = Endpoint<TriageStep, NoBody>(
        "triage", .post, "\(prefix: projectPath)/triage",
        "Releases, closes, rejects, deletes or assigns reports, and can post an update on each. For reviewers.")

    public static let triageSetup = Endpoint<NoBody, TriageSetup>(
        "getTriageSetup", .get, "\(prefix: projectPath)/triage-setup", "The rules and templates. For reviewers.")

    public static let setTriageSetup = Endpoint<TriageSetup, TriageSetup>(
        "setTriageSetup", .put, triageSetup.path, "Replaces the rules and templates. For owners.")
}

extension Event.Action {
    /// The report was sent to a crew, whose name is the event's detail.
    public static let reportRouted: Self = "report.routed"
}
