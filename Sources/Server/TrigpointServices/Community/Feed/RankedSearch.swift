import Database
import TrigpointAPI
import TrigpointStore

/// Finds the top-ranked posts by a best-first search of `FeedIndex`. The result is exact.
///
/// It always expands the cell that could hold the highest score, and returns a post only when no remaining cell could
/// beat it. So the search widens automatically where there are few posts.
struct RankedSearch {
    typealias Rank = FeedCursor.Rank

    private enum Candidate {
        case post
        case cell(Int64, level: Int)
        /// The unread posts of a leaf: those after the given base score and key.
        case leaf(Int64, after: Rank?)
    }

    /// Keeps floating-point rounding from making a cell seem farther away than a post inside it.
    private static let epsilon = 1e-6

    private let db: Connection
    private let access: ProjectAccess
    private let cursor: FeedCursor
    private let count: Int
    /// A priority queue, sorted from the lowest bound to the highest.
    private var queue: [(bound: Rank, candidate: Candidate)] = []
    /// The keys of posts whose base score has changed since the first page. They are ranked by their former base score.
    private var changed: Set<Int64> = []

    static func best(
        _ count: Int, after cursor: FeedCursor, in access: ProjectAccess, _ db: Connection
    ) throws -> [Rank] {
        var search = RankedSearch(db: db, access: access, cursor: cursor, count: count)
        return try search.run()
    }

    private mutating func run() throws -> [Rank] {
        try addChangedPosts()
        if access.seesAllPublished {
            try expand(cell: 0, level: 0)
            try read(leaf: FeedIndex.unlocatedLeaf, after: nil)
        } else {
            try addOwnPosts()
        }
        var found: [Rank] = []
        while found.count < count, let (bound, candidate) = queue.popLast() {
            switch candidate {
            case .post: found.append(bound)
            case .cell(let cell, let level): try expand(cell: cell, level: level)
            case .leaf(let cell, let last): try read(leaf: cell, after: last)
            }
        }
        return found
    }

    private mutating func addChangedPosts() throws {
        let posts = try db.rows(
            """
            SELECT former_standing, reports.key, public_latitude, public_longitude
            FROM standing_changes JOIN reports ON reports.key = report_key
            WHERE standing_changes.key > \(cursor.lastChange) AND \(unindexed: "report_key") <= \(cursor.lastReport)
                AND \(unindexed: "project_key") = \(access.key) AND \(access.isPublished)
                AND \(access.isUnmuted("reports.author_id"))
            ORDER BY standing_changes.key
            """, Self.post)
        for (baseScore, position) in posts where changed.insert(baseScore.key).inserted { add(baseScore, at: position) }
    }

    /// Ranks all of the user's posts. The index would lead through everyone else's to find them.
    private mutating func addOwnPosts() throws {
        let posts = try db.rows(
            """
            SELECT standing, key, public_latitude, public_longitude FROM reports
            WHERE \(access.publishedReports) AND \(unindexed: "key") <= \(cursor.lastReport)
            """, Self.post)
        for (baseScore, position) in posts where !changed.contains(baseScore.key) {
            add(baseScore, at: position)
            if queue.count > count { queue.removeFirst() }
        }
    }

    private mutating func expand(cell: Int64, level: Int) throws {
        let grid = CellGrid(level: level + FeedIndex.levelStep)
        let span = CellGrid(level: level).keysPerCell / grid.keysPerCell
        let children: [(Int64, Double)] = try db.rows(
            """
            SELECT cell, best_standing FROM feed_cells WHERE project_key = \(access.key) AND level = \(grid.level)
                AND cell >= \(cell * span) AND cell < \((cell + 1) * span)
            """
        ) { try ($0["cell"], $0["best_standing"]) }
        for (child, baseScore) in children {
            let candidate: Candidate =
                grid == FeedIndex.leaves ? .leaf(child, after: nil) : .cell(child, level: grid.level)
            push(candidate, baseScore: baseScore, distance: distance(to: child, on: grid))
        }
    }

    private mutating func read(leaf: Int64, after last: Rank?) throws {
        let nearest = leaf == FeedIndex.unlocatedLeaf ? nil : distance(to: leaf, on: FeedIndex.leaves)
        // A post with a higher base score was on an earlier page, even if it lies in the leaf's far corner.
        let ceiling = cursor.rank.score + penalty(nearest.map { $0 + 1000 }) + Self.epsilon
        let start = last ?? Rank(score: min(ceiling, .greatestFiniteMagnitude), key: .max)
        // Most leaves contribute at most one post, so the first batch is small and only later ones are large.
        let batch = last == nil ? min(count, 4) : max(count, 20)
        let posts = try db.rows(
            """
            SELECT standing, key, public_latitude, public_longitude FROM reports
            WHERE \(access.publishedReports) AND feed_cell = \(leaf) AND (standing, key) < (\(start.score), \(start.key))
                AND \(unindexed: "key") <= \(cursor.lastReport) AND \(access.isUnmuted("reports.author_id"))
            ORDER BY standing DESC, key DESC LIMIT \(batch)
            """, Self.post)
        for (baseScore, position) in posts where !changed.contains(baseScore.key) { add(baseScore, at: position) }
        if posts.count == batch, let end = posts.last?.baseScore {
            push(.leaf(leaf, after: end), baseScore: end.score, distance: nearest)
        }
    }

    /// Reads columns by position, because this is the search's inner loop and its two queries name them differently.
    private static func post(_ row: inout Row) throws -> (baseScore: Rank, position: Coordinate?) {
        try (Rank(score: row.next(), key: row.next()), row.nextPosition())
    }

    private mutating func add(_ baseScore: Rank, at position: Coordinate?) {
        let distance = position.flatMap { cursor.reader?.distance(to: $0) }
        let rank = Rank(score: baseScore.score - penalty(distance), key: baseScore.key)
        if rank < cursor.rank { insert(.post, rank) }
    }

    private mutating func push(_ candidate: Candidate, baseScore: Double, distance: Double?) {
        insert(candidate, Rank(score: baseScore - penalty(distance) + Self.epsilon, key: .max))
    }

    private mutating func insert(_ candidate: Candidate, _ bound: Rank) {
        var (low, high) = (0, queue.count)
        while low < high {
            let middle = (low + high) / 2
            if queue[middle].bound < bound { low = middle + 1 } else { high = middle }
        }
        queue.insert((bound, candidate), at: low)
    }

    private func distance(to cell: Int64, on grid: CellGrid) -> Double? {
        cursor.reader.map(grid.bounds(of: cell).distance(from:))
    }

    private func penalty(_ distance: Double?) -> Double {
        cursor.reader == nil ? 0 : Ranking.penalty(distance: distance)
    }
}
