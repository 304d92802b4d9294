import Database
import TrigpointAPI
import TrigpointCommon

/// A quadtree that lets a ranked feed read few posts. Each cell stores an upper bound on the base score of its posts,
/// which is their score before the distance penalty (see `Ranking`).
///
/// Bounds are only ever raised. One that is too high costs a little time, but never gives a wrong result.
package enum FeedIndex {
    /// The smallest cells, about 600 by 300 m, in which posts are read in order of base score. Stored data depends on
    /// this level and on `levelStep`.
    static let leaves = CellGrid(level: 16)
    static let levelStep = 2
    /// The leaf number for posts that have no position.
    static let unlocatedLeaf: Int64 = -1
    /// How long after its first page a feed can be scrolled without repeats or gaps.
    package static let cursorLifetime = Duration.days(1)

    static func leaf(of cell: Int64?) -> Int64 { cell.map { $0 / leaves.keysPerCell } ?? unlocatedLeaf }
}

extension Connection {
    var feedIndex: FeedIndexQueries { FeedIndexQueries(db: self) }
}

/// The queries for the feed's index.
struct FeedIndexQueries {
    let db: Connection

    func raiseBounds(forReport key: ReportKey) throws {
        let found: [(ProjectKey, Int64, Double)] = try db.rows(
            "SELECT project_key, public_cell, standing FROM reports WHERE key = \(key) AND public_cell IS NOT NULL"
        ) { try ($0["project_key"], $0["public_cell"], $0["standing"]) }
        guard let (project, cell, baseScore) = found.first else { return }
        for level in stride(from: FeedIndex.leaves.level, to: 0, by: -FeedIndex.levelStep) {
            let ancestor = cell / CellGrid(level: level).keysPerCell
            if try db.run(raiseBoundStatement(ancestor, at: level, to: baseScore, inProject: project)) == 0 { return }
        }
    }

    /// Raises the bounds for many new reports at once, given the best base score in each of their leaves.
    func raiseBounds(to baseScores: [Int64: Double], inProject key: ProjectKey) throws {
        var best = baseScores
        for level in stride(from: FeedIndex.leaves.level, to: 0, by: -FeedIndex.levelStep) {
            var rows = InsertBatch()
            for (cell, baseScore) in best.sorted(by: { $0.key < $1.key }) {
                rows.append(raiseBoundStatement(cell, at: level, to: baseScore, inProject: key))
            }
            try db.insert(rows)
            best = Dictionary(best.map { ($0 >> (2 * FeedIndex.levelStep), $1) }, uniquingKeysWith: max)
        }
    }

    func rebuild(in access: ProjectAccess) throws {
        try db.run("DELETE FROM feed_cells WHERE project_key = \(access.key)")
        let best: [(Int64, Double)] = try db.rows(
            """
            SELECT feed_cell, MAX(standing) AS best_standing FROM reports
            WHERE project_key = \(access.key) AND feed_cell >= 0 GROUP BY feed_cell
            """
        ) { try ($0["feed_cell"], $0["best_standing"]) }
        try raiseBounds(to: Dictionary(best, uniquingKeysWith: max), inProject: access.key)
    }

    private func raiseBoundStatement(_ cell: Int64, at level: Int, to baseScore: Double, inProject key: ProjectKey)
        -> SQL
    {
        """
        INSERT INTO feed_cells (project_key, level, cell, best_standing) VALUES (\(key), \(level), \(cell), \(baseScore))
        ON CONFLICT (project_key, level, cell) DO UPDATE SET best_standing = excluded.best_standing
        WHERE feed_cells.best_standing < excluded.best_standing
        """
    }
}
