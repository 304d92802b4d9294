/// One change to the field values of many reports. Fields that it does not name stay as they are.
public struct BulkEdit: Codable, Hashable, Sendable {
    public struct ReportVersion: Codable, Hashable, Sendable {
        public var id: Report.ID
        /// If given, the whole edit is refused when the report is no longer at this version.
        public var version: Int?

        public init(id: Report.ID, version: Int? = nil) {
            self.id = id
            self.version = version
        }
    }

    public var reports: [ReportVersion]
    /// New values, by the fields' keys.
    public var set: [String: FieldValue]?
    /// The keys of the fields to empty.
    public var clear: [String]?
    /// The values to add to list fields and, in `remove`, to remove from them, by field key.
    public var add: [String: [String]]?
    public var remove: [String: [String]]?

    public init(
        reports: [ReportVersion], set: [String: FieldValue]? = nil, clear: [String]? = nil,
        add: [String: [String]]? = nil, remove: [String: [String]]? = nil
    ) {
        self.reports = reports
        self.set = set
        self.clear = clear
        self.add = add
        self.remove = remove
    }
}
