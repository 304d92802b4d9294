import Database
import TrigpointAPI
import TrigpointCommon

/// The pagination cursor of a ranked feed. Later pages use the first page's ranking, despite new posts and votes.
struct FeedCursor {
    /// A post's place in the feed. Higher ranks come first.
    struct Rank: Comparable {
        let score: Double
        /// The report's key, which breaks ties.
        let key: Int64

        static func < (left: Self, right: Self) -> Bool { (left.score, left.key) < (right.score, right.key) }
    }

    /// The reader's position. If it is nil, distance does not affect the ranking.
    let reader: Coordinate?
    /// The highest keys in `reports` and in `standing_changes` when the first page was read.
    let lastReport, lastChange: Int64
    /// The rank of the last post on the previous page.
    var rank = Rank(score: .infinity, key: .max)

    init(_ page: PageRequest, from position: Coordinate?, _ db: Connection) throws {
        guard let numbers = try page.cursorNumbers(count: 6) else {
            reader = position
            lastReport = try db.value("SELECT COALESCE(MAX(key), 0) FROM reports") ?? 0
            lastChange = try db.value("SELECT COALESCE(MAX(key), 0) FROM standing_changes") ?? 0
            return
        }
        let doubles = numbers.map { Double(bitPattern: UInt64(bitPattern: $0)) }
        guard doubles[2].isFinite else { throw Problem.invalid("cursor", "must be the next_cursor of an earlier page") }
        reader = Coordinate(latitude: doubles[0], longitude: doubles[1])
        (rank, lastReport, lastChange) = (Rank(score: doubles[2], key: numbers[3]), numbers[4], numbers[5])
    }

    func text(after last: Rank) -> String {
        let bits = [reader?.latitude, reader?.longitude, last.score].map { Int64(bitPattern: ($0 ?? .nan).bitPattern) }
        return PageRequest.cursor(of: bits[0], bits[1], bits[2], last.key, lastReport, lastChange)
    }
}
