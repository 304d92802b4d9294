/// A request to show reports to the public in full. Give either `reports` or `before`.
public struct Release: Codable, Hashable, Sendable {
    /// The reports, with the versions that the reviewer saw. If one has changed since, none is released.
    public var reports: [BulkEdit.ReportVersion]?
    /// Releases all waiting reports, except those that arrived or were changed after this time.
    public var before: Timestamp?

    public init(reports: [BulkEdit.ReportVersion]? = nil, before: Timestamp? = nil) {
        self.reports = reports
        self.before = before
    }
}

public struct ReleaseOutcome: Codable, Hashable, Sendable {
    /// The number of reports released, excluding those that had already been released.
    public var released: Int

    package init(released: Int) { self.released = released }
}
