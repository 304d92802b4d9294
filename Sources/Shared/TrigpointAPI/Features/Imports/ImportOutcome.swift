/// What an import of tasks, areas, places or members did or, in a dry run, would do.
public struct ImportOutcome: Codable, Hashable, Sendable {
    public var added: Int
    /// The number of items that had been imported before, and that the file changes.
    public var changed: Int
    /// The number of items that had been imported before, and are left as they are.
    public var known: Int
    /// The number of items skipped for being of another kind, such as the points in a file of parcels.
    public var ignored: Int
    /// The heading that each value of a table was read from, such as `due`.
    public var columns: [String: String]?
    /// The headings of a table that were not understood.
    public var unreadColumns: [String]?
    /// The headings of other columns that are kept with each task.
    public var keptColumns: [String]?
    /// The properties of a file of areas, any of which can be the `name_property`.
    public var properties: [ImportProperty]?
    /// Whether some areas have no name, and so get a number.
    public var hasUnnamed: Bool?
    /// What was repaired or left out.
    public var warnings: [String]?

    package init(added: Int = 0, changed: Int = 0, known: Int = 0, ignored: Int = 0) {
        self.added = added
        self.changed = changed
        self.known = known
        self.ignored = ignored
    }

    private enum CodingKeys: String, CodingKey {
        case added, changed, known, ignored, columns, properties, warnings
        case hasUnnamed = "has_unnamed"
        case keptColumns = "kept_columns"
        case unreadColumns = "unread_columns"
    }
}

public struct ImportProperty: Codable, Hashable, Sendable {
    public var name: String
    /// The first few values.
    public var examples: [String]
    /// Whether every area has a value of its own, as a name should.
    public var isUnique: Bool

    package init(name: String, examples: [String], isUnique: Bool) {
        self.name = name
        self.examples = examples
        self.isUnique = isUnique
    }

    private enum CodingKeys: String, CodingKey {
        case name, examples
        case isUnique = "is_unique"
    }
}
