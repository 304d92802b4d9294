public struct ReportIDs: Codable, Hashable, Sendable {
    public var ids: [Report.ID]

    public init(ids: [Report.ID]) { self.ids = ids }
}
