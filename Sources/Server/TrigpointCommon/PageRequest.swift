import TrigpointAPI

/// A request for one page of a list: the page size and the cursor to continue from.
package struct PageRequest: Sendable {
    package static let limits = 1...1000
    /// About how many bytes a page may have. A page that is longer ends early, but never before its first item.
    package static let maxBytes = 4_000_000

    package private(set) var limit: Int
    package let cursor: String?

    package init(limit: Int? = nil, cursor: String? = nil) throws(Problem) {
        self.limit = limit ?? 100
        self.cursor = cursor
        guard Self.limits.contains(self.limit) else {
            throw .invalid("limit", .mustBe(from: Self.limits.lowerBound, upTo: Self.limits.upperBound))
        }
    }

    /// The limit plus one. The extra row shows whether there is a next page.
    package var rowsToFetch: Int { limit + 1 }

    /// Rounds an item's size up, so that the length of a page does not tell that of the item's private values. The
    /// longest page of small items still fits.
    package static func roundedSize(_ bytes: Int) -> Int {
        let step = maxBytes / limits.upperBound
        return (bytes / step + 1) * step
    }

    /// Returns the request with a lower limit if items of these sizes, in the page's order, would pass `maxBytes`.
    package func fitting(_ sizes: [Int]) -> PageRequest {
        var (page, room) = (self, Self.maxBytes)
        for (count, size) in sizes.prefix(limit).enumerated() where room >= 0 {
            room -= size
            if room < 0 { page.limit = max(count, 1) }
        }
        return page
    }

    /// Decodes the numbers in a cursor that `cursor(of:)` made. Returns nil for the first page.
    package func cursorNumbers(count: Int) throws(Problem) -> [Int64]? {
        guard let cursor else { return nil }
        let parts = cursor.split(separator: "_")
        let numbers = parts.compactMap { Int64($0, radix: 36) }
        guard parts.count == count, numbers.count == count else {
            throw .invalid("cursor", "must be one that an earlier reply gave")
        }
        return numbers
    }

    package static func cursor(of numbers: Int64...) -> String {
        numbers.map { String($0, radix: 36) }.joined(separator: "_")
    }

    /// Drops the extra row that `rowsToFetch` asks for, and returns the next page's cursor if there is one.
    package func trimToPage<Row>(_ rows: [Row], cursor: (Row) -> String) -> (rows: [Row], nextCursor: String?) {
        (Array(rows.prefix(limit)), rows.count > limit ? cursor(rows[limit - 1]) : nil)
    }

    package func page<Item>(of items: [Item], cursor: (Item) -> String) -> Page<Item> {
        let (items, next) = trimToPage(items, cursor: cursor)
        return Page(items: items, nextCursor: next)
    }

    /// Builds a page whose cursor is the key of its last row.
    package func page<Entry, Item>(of entries: [Entry], key: (Entry) -> Int64, item: (Entry) -> Item) -> Page<Item> {
        let (kept, next) = trimToPage(entries) { PageRequest.cursor(of: key($0)) }
        return Page(items: kept.map(item), nextCursor: next)
    }
}
