public struct Merger: Codable, Hashable, Sendable {
    /// Up to 200 reports to mark as duplicates.
    public var reports: [Report.ID]

    public init(reports: [Report.ID]) {
        self.reports = reports
    }
}
