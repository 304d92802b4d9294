import Database
import TrigpointAPI

/// Which part of a list is wanted.
struct PageRequest: Sendable {
    static let limits = 1...1000

    let limit: Int
    let cursor: String?

    init(limit: Int? = nil, cursor: String? = nil) throws(Problem) {
        self.limit = limit ?? 100
        self.cursor = cursor
        guard Self.limits.contains(self.limit) else {
            throw .invalid("limit", "must be from \(Self.limits.lowerBound) to \(Self.limits.upperBound)")
        }
    }

    /// One more than the limit: the extra row only tells that the list goes on.
    var rowsToFetch: Int { limit + 1 }

    /// The numbers in a cursor that was made by `cursor(of:)`. Nil for the first page.
    func cursorNumbers(count: Int) throws(Problem) -> [Int64]? {
        guard let cursor else { return nil }
        let parts = cursor.split(separator: "_")
        let numbers = parts.compactMap { Int64($0, radix: 36) }
        guard parts.count == count, numbers.count == count else {
            throw .invalid("cursor", "must be one that an earlier reply gave")
        }
        return numbers
    }

    static func cursor(of numbers: Int64...) -> String { numbers.map { String($0, radix: 36) }.joined(separator: "_") }

    func cut<Row>(_ rows: [Row], cursor: (Row) -> String) -> (rows: [Row], nextCursor: String?) {
        (Array(rows.prefix(limit)), rows.count > limit ? cursor(rows[limit - 1]) : nil)
    }

    func page<Item>(of items: [Item], cursor: (Item) -> String) -> Page<Item> {
        let (items, next) = cut(items, cursor: cursor)
        return Page(items: items, nextCursor: next)
    }

    /// For a list that runs from the highest key down: a condition for the rows that earlier pages did not have.
    func isBelowCursor(_ key: SQL) throws(Problem) -> SQL {
        guard let last = try cursorNumbers(count: 1) else { return "TRUE" }
        return "\(key) < \(last[0])"
    }

    /// For a list whose cursor is the key of a page's last row.
    func page<Entry, Item>(of entries: [Entry], key: (Entry) -> Int64, item: (Entry) -> Item) -> Page<Item> {
        let (kept, next) = cut(entries) { PageRequest.cursor(of: key($0)) }
        return Page(items: kept.map(item), nextCursor: next)
    }
}
