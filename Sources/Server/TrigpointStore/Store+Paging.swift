import Database
import TrigpointAPI
import TrigpointCommon

extension Store {
    /// Visits every item of a list, reading a page at a time to limit memory use and keep transactions short.
    package func forEach<Item: Sendable>(
        pageSize: Int = 200,
        in list: @escaping @Sendable (Connection, PageRequest) throws -> ([Item], nextCursor: String?),
        _ visit: (Item) async throws -> Void
    ) async throws {
        var cursor: String?
        repeat {
            let page = try PageRequest(limit: pageSize, cursor: cursor)
            let (items, next) = try await read { try list($0, page) }
            for item in items { try await visit(item) }
            cursor = next
        } while cursor != nil
    }
}

extension Page {
    package var itemsAndCursor: ([Item], nextCursor: String?) { (items, nextCursor) }
}
