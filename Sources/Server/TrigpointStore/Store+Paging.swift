import Database
import TrigpointAPI
import TrigpointCommon

extension Store {
    /// Reads a list a page at a time, so that neither memory nor a database connection is held for long.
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
    package var parts: ([Item], nextCursor: String?) { (items, nextCursor) }
}
