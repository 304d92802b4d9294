public struct ImportOutcome: Codable, Hashable, Sendable {
    public var added: Int
    /// The number of items that had already been imported.
    public var known: Int
    /// The number of items skipped for being of another kind, such as the points in a file of parcels.
    public var ignored: Int
    /// The headings of a CSV file that were not understood.
    public var unreadColumns: [String]?

    package init(added: Int = 0, known: Int = 0, ignored: Int = 0) {
        self.added = added
        self.known = known
        self.ignored = ignored
    }

    private enum CodingKeys: String, CodingKey {
        case added, known, ignored
        case unreadColumns = "unread_columns"
    }
}
