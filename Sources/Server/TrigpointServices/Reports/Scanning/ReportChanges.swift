import Database
import TrigpointAPI

/// How far the `reports` table had got in a snapshot. Writers take turns, so a later snapshot has a greater version.
struct ReportsVersion: Comparable, Sendable {
    /// The highest key in `report_changes`, to which triggers add a row for each report that is changed or deleted.
    let change: Int64
    /// The highest key in `reports`. New reports are found by this, so that imports need not write the log.
    let report: Int64

    init(_ db: Connection) throws {
        let found: [(Int64?, Int64?)] = try db.rows(
            "SELECT (SELECT MAX(key) FROM report_changes) AS change, (SELECT MAX(key) FROM reports) AS report"
        ) { try ($0["change"], $0["report"]) }
        (change, report) = (found.first?.0 ?? 0, found.first?.1 ?? 0)
    }

    static func < (left: Self, right: Self) -> Bool { (left.change, left.report) < (right.change, right.report) }
}

/// What has happened to a group of reports between two versions.
struct ReportChanges {
    /// How many of the newest changes the triggers keep.
    static let logLength: Int64 = 100_000
    /// Beyond this many, it is quicker to read the blocks again.
    private static let limit = 20_000

    /// Where the changed and the new reports are now.
    let cells: [Int64]
    private let keys: Set<Int64>
    private let lowestKey: Int64
    /// The last bits of each key. They rule out most reports faster than `keys` can.
    private var keyEndings = RowSet(noneOf: 1 << 16)

    /// Returns nil if there are too many changes to tell.
    init?(to group: ReportGroup, since old: ReportsVersion, until new: ReportsVersion, _ db: Connection) throws {
        guard new.change - old.change <= Self.logLength else { return nil }
        let changed: SQL =
            "SELECT report_key FROM report_changes WHERE key > \(old.change) AND project_key = \(group.project)"
        let keys: [Int64] = try db.values("\(changed) LIMIT \(Self.limit)")
        guard keys.count < Self.limit else { return nil }

        let isMember: SQL = "\(unindexed: "(\(group.reports))")"
        cells = try ["key IN (\(changed))", "key > \(old.report)" as SQL].flatMap { isWanted in
            try db.values(
                "SELECT cell FROM reports WHERE \(isWanted) AND \(isMember) LIMIT \(Self.limit)", as: Int64?.self
            ).map { $0 ?? ReportPositions.noCell }
        }
        guard cells.count < Self.limit else { return nil }
        (self.keys, lowestKey) = (Set(keys), keys.min() ?? .max)
        keyEndings.insert(keys.map { Int32($0 & 0xFFFF) })
    }

    /// Whether the block holds a report that has changed, and so may have moved or left the group.
    func touch(_ block: ReportBlock) -> Bool {
        block.exact.highestKey >= lowestKey
            && block.exact.points.contains { keyEndings.contains(Int($0.key & 0xFFFF)) && keys.contains($0.key) }
    }
}
