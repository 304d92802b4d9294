import Database
import TrigpointAPI
import TrigpointCommon

/// Where a reader is in a ranked feed. Later pages rank as the first did, whatever was posted or voted meanwhile.
struct FeedCursor {
    /// Higher ones come first.
    struct Rank: Comparable {
        let score: Double
        /// The report's, which breaks ties.
        let key: Int64

        static func < (left: Self, right: Self) -> Bool { (left.score, left.key) < (right.score, right.key) }
    }

    /// Nil ranks by standing alone.
    let reader: Coordinate?
    /// The newest rows of `reports` and of `standing_changes` when the first page was read.
    let lastReport, lastChange: Int64
    /// Of the last post that the reader has.
    var rank = Rank(score: .infinity, key: .max)

    init(_ page: PageRequest, from position: Coordinate?, _ db: Connection) throws {
        guard let numbers = try page.cursorNumbers(count: 6) else {
            reader = position
            lastReport = try db.value("SELECT COALESCE(MAX(key), 0) FROM reports") ?? 0
            lastChange = try db.value("SELECT COALESCE(MAX(key), 0) FROM standing_changes") ?? 0
            return
        }
        let reals = numbers.map { Double(bitPattern: UInt64(bitPattern: $0)) }
        guard reals[2].isFinite else { throw Problem.invalid("cursor", "must be the next_cursor of an earlier page") }
        reader = Coordinate(latitude: reals[0], longitude: reals[1])
        (rank, lastReport, lastChange) = (Rank(score: reals[2], key: numbers[3]), numbers[4], numbers[5])
    }

    func text(after last: Rank) -> String {
        let bits = [reader?.latitude, reader?.longitude, last.score].map { Int64(bitPattern: ($0 ?? .nan).bitPattern) }
        return PageRequest.cursor(of: bits[0], bits[1], bits[2], last.key, lastReport, lastChange)
    }
}
