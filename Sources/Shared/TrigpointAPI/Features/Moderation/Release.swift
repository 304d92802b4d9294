/// Which reports the public is to get in full. Give either `reports` or `before`.
public struct Release: Codable, Hashable, Sendable {
    /// With the versions that the reviewer saw. If one has changed since, none is released.
    public var reports: [BulkEdit.ReportVersion]?
    /// All that wait, except those that arrived or were changed after this time.
    public var before: Timestamp?

    public init(reports: [BulkEdit.ReportVersion]? = nil, before: Timestamp? = nil) {
        self.reports = reports
        self.before = before
    }
}

public struct ReleaseOutcome: Codable, Hashable, Sendable {
    /// Without those that had been released before.
    public var released: Int

    package init(released: Int) { self.released = released }
}
