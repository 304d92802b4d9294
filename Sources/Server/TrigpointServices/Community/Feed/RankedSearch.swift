import Database
import TrigpointAPI
import TrigpointStore

/// Finds the best posts exactly, by always opening whichever cell could hold the highest score.
///
/// A post is taken only when nothing unopened could beat it, so the search widens by itself where little is happening.
struct RankedSearch {
    typealias Rank = FeedCursor.Rank

    private enum Candidate {
        case post
        case cell(Int64, level: Int)
        /// The posts of a leaf that come after a standing and a key.
        case leaf(Int64, after: Rank?)
    }

    /// Keeps rounding from making a cell seem farther than a post in it.
    private static let slack = 1e-6

    private let db: Connection
    private let access: ProjectAccess
    private let cursor: FeedCursor
    private let count: Int
    /// From the lowest bound to the highest.
    private var leads: [(bound: Rank, lead: Candidate)] = []
    /// Those whose standing is no longer what this reader's first page went by.
    private var changed: Set<Int64> = []

    static func best(
        _ count: Int, after cursor: FeedCursor, in access: ProjectAccess, _ db: Connection
    ) throws -> [Rank] {
        var search = RankedSearch(db: db, access: access, cursor: cursor, count: count)
        return try search.run()
    }

    private mutating func run() throws -> [Rank] {
        try addChangedPosts()
        try open(cell: 0, level: 0)
        try read(leaf: FeedIndex.nowhere, after: nil)
        var found: [Rank] = []
        while found.count < count, let (bound, lead) = leads.popLast() {
            switch lead {
            case .post: found.append(bound)
            case .cell(let cell, let level): try open(cell: cell, level: level)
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
            ORDER BY standing_changes.key
            """, Self.post)
        for (standing, position) in posts where changed.insert(standing.key).inserted { add(standing, at: position) }
    }

    private mutating func open(cell: Int64, level: Int) throws {
        let grid = CellGrid(level: level + FeedIndex.levelStep)
        let span = CellGrid(level: level).keysPerCell / grid.keysPerCell
        let children: [(Int64, Double)] = try db.rows(
            """
            SELECT cell, best_standing FROM feed_cells WHERE project_key = \(access.key) AND level = \(grid.level)
                AND cell >= \(cell * span) AND cell < \((cell + 1) * span)
            """
        ) { try ($0.next(), $0.next()) }
        for (child, standing) in children {
            let lead: Candidate = grid == FeedIndex.leaves ? .leaf(child, after: nil) : .cell(child, level: grid.level)
            push(lead, standing: standing, distance: distance(to: child, on: grid))
        }
    }

    private mutating func read(leaf: Int64, after last: Rank?) throws {
        let nearest = leaf == FeedIndex.nowhere ? nil : distance(to: leaf, on: FeedIndex.leaves)
        // A post that stands higher than this was on an earlier page, even if it lies in the leaf's far corner.
        let ceiling = cursor.rank.score + penalty(nearest.map { $0 + 1000 }) + Self.slack
        let start = last ?? Rank(score: min(ceiling, .greatestFiniteMagnitude), key: .max)
        // Most leaves give one post at best, so only one that is read again is read at length.
        let batch = last == nil ? min(count, 4) : max(count, 20)
        let posts = try db.rows(
            """
            SELECT standing, key, public_latitude, public_longitude FROM reports
            WHERE \(access.publishedReports) AND feed_cell = \(leaf) AND (standing, key) < (\(start.score), \(start.key))
                AND \(unindexed: "key") <= \(cursor.lastReport)
            ORDER BY standing DESC, key DESC LIMIT \(batch)
            """, Self.post)
        for (standing, position) in posts where !changed.contains(standing.key) { add(standing, at: position) }
        if posts.count == batch, let end = posts.last?.standing {
            push(.leaf(leaf, after: end), standing: end.score, distance: nearest)
        }
    }

    private static func post(_ row: inout Row) throws -> (standing: Rank, position: Coordinate?) {
        try (Rank(score: row.next(), key: row.next()), row.nextPosition())
    }

    private mutating func add(_ standing: Rank, at position: Coordinate?) {
        let distance = position.flatMap { cursor.reader?.distance(to: $0) }
        let rank = Rank(score: standing.score - penalty(distance), key: standing.key)
        if rank < cursor.rank { insert(.post, rank) }
    }

    private mutating func push(_ lead: Candidate, standing: Double, distance: Double?) {
        insert(lead, Rank(score: standing - penalty(distance) + Self.slack, key: .max))
    }

    private mutating func insert(_ lead: Candidate, _ bound: Rank) {
        var (low, high) = (0, leads.count)
        while low < high {
            let middle = (low + high) / 2
            if leads[middle].bound < bound { low = middle + 1 } else { high = middle }
        }
        leads.insert((bound, lead), at: low)
    }

    private func distance(to cell: Int64, on grid: CellGrid) -> Double? {
        cursor.reader.map(grid.bounds(of: cell).distance(from:))
    }

    private func penalty(_ distance: Double?) -> Double {
        cursor.reader == nil ? 0 : Ranking.penalty(distance: distance)
    }
}
