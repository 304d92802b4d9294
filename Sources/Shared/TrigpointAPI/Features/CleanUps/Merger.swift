public struct Merger: Codable, Hashable, Sendable {
    /// Up to 200 that show the same thing.
    public var reports: [Report.ID]

    public init(reports: [Report.ID]) {
        self.reports = reports
    }
}
