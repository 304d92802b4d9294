/// A selection of reports, written as comma-separated ids.
public struct ReportSelection: Hashable, ParameterValue {
    /// The most ids in a selection, so that it fits in a URL.
    public static let maxCount = 200
    public static let expectation = "1 to \(maxCount) report ids, separated by commas"

    public let ids: [Report.ID]

    /// Removes duplicates. Returns nil unless 1 to `maxCount` ids remain.
    public init?(_ ids: [Report.ID]) {
        var seen = Set<Report.ID>()
        self.ids = ids.filter { seen.insert($0).inserted }
        guard (1...Self.maxCount).contains(self.ids.count) else { return nil }
    }

    public init?(_ text: String) {
        let parts = text.split(separator: ",")
        let ids = parts.compactMap { Report.ID(String($0)) }
        guard ids.count == parts.count else { return nil }
        self.init(ids)
    }

    public var description: String { ids.map(\.description).joined(separator: ",") }
}

extension Parameter<ReportSelection> {
    public static let reports = Self("reports", "The ids of the chosen reports, separated by commas.")
}
