/// A list on the server, which is fetched a page at a time as it is read.
public struct Listing<Element: Sendable>: AsyncSequence, Sendable {
    let page: @Sendable (_ cursor: String?) async throws -> (elements: [Element], nextCursor: String?)

    public func makeAsyncIterator() -> AsyncIterator { AsyncIterator(listing: self) }

    public struct AsyncIterator: AsyncIteratorProtocol {
        private let listing: Listing
        private var unread: ArraySlice<Element> = []
        private var cursor: String?
        private var hasMorePages = true

        fileprivate init(listing: Listing) { self.listing = listing }

        public mutating func next() async throws -> Element? {
            while unread.isEmpty, hasMorePages {
                let page = try await listing.page(cursor)
                unread = page.elements[...]
                cursor = page.nextCursor
                hasMorePages = cursor != nil
            }
            return unread.popFirst()
        }
    }
}
