import Database
import TrigpointCommon
import TrigpointStore

/// How far a long write has come through some reports, in the order of a column and then of their keys.
struct ReportCursor: Codable, Equatable, Sendable {
    private var value = Int64.min
    private var key: Int64 = 0

    /// Skips the reports whose value is less than this.
    mutating func skip(to first: Int64) { (value, key) = (first, 0) }

    func hasPassed(_ value: Int64, key: Int64) -> Bool { (value, key) <= (self.value, self.key) }

    /// Returns a condition on `reports` for those that the cursor has yet to pass.
    func isAhead(by column: SQL) -> SQL { "(\(column), reports.key) > (\(value), \(key))" }

    /// Moves past the next reports, and returns the wanted ones, which may be none. Returns nil at the end.
    ///
    /// - Parameter scope: A condition that an index serves in the order of `column`. Put all else into `wanted`, so
    ///   that a long run of unwanted reports takes many short steps.
    mutating func advance(
        by column: SQL, among scope: SQL, wanted: SQL = "TRUE", limit: Int, _ db: Connection
    ) throws -> (wanted: [ReportKey], passed: Int)? {
        let rows: [(value: Int64, key: Int64, isWanted: Bool)] = try db.rows(
            """
            SELECT \(column) AS sort_value, key, COALESCE(\(wanted), FALSE) AS is_wanted FROM reports WHERE key IN (
                SELECT key FROM reports WHERE \(scope) AND \(isAhead(by: column))
                ORDER BY \(column), key LIMIT \(max(limit, 64)))
            """
        ) { try ($0["sort_value"], $0["key"], $0["is_wanted"]) }
        guard !rows.isEmpty else { return nil }
        var (found, passed) = ([ReportKey](), 0)
        for row in rows.sorted(by: { ($0.value, $0.key) < ($1.value, $1.key) }) where found.count < limit {
            (value, key, passed) = (row.value, row.key, passed + 1)
            if row.isWanted { found.append(ReportKey(row.key)) }
        }
        return (found, passed)
    }
}
