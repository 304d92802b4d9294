import TrigpointCore

/// A change to many rows that the server has accepted, and is still making in the background.
public struct RunningChange: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<RunningChange>
    public typealias Kind = Keyword<RunningChange>

    public var id: ID
    public var kind: Kind
    /// The project's slug. The erasure of an account has none.
    public var project: String?
    /// The number of reports, places or rows that are done.
    public var done: Int
    /// Their number in all, once it has been counted.
    public var total: Int?
    public var startedAt: Timestamp
    /// Whether the last attempt to continue failed. The server logs the cause, and tries again.
    public var hasFailed: Bool

    package init(id: ID, kind: Kind, project: String?, done: Int, total: Int?, startedAt: Timestamp, hasFailed: Bool) {
        (self.id, self.kind, self.project) = (id, kind, project)
        (self.done, self.total, self.startedAt, self.hasFailed) = (done, total, startedAt, hasFailed)
    }

    private enum CodingKeys: String, CodingKey {
        case id, kind, project, done, total
        case startedAt = "started_at"
        case hasFailed = "has_failed"
    }
}

extension RunningChange.Kind {
    public static let eraseAccount: Self = "erase_account"
    public static let eraseContributions: Self = "erase_contributions"
    public static let emptyBin: Self = "empty_bin"
    public static let roundPositions: Self = "round_positions"
    public static let changeStatuses: Self = "change_statuses"
    public static let releaseReports: Self = "release_reports"
    public static let importPlaces: Self = "import_places"
    public static let fileReports: Self = "file_reports"
    public static let findWards: Self = "find_wards"
    public static let applyRetention: Self = "apply_retention"
    public static let importArchive: Self = "import_archive"
    public static let deleteProject: Self = "delete_project"
    public static let eraseProject: Self = "erase_project"
}

extension API {
    public static let runningChanges = Endpoint<NoBody, Page<RunningChange>>(
        "listRunningChanges", .get, "\(prefix: root)/running-changes", query: paging,
        "The unfinished changes that you started, or that are in a project that you own. An admin gets all.")
}
