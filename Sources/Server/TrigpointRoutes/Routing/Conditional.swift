import HTTPServer

extension Request {
    /// Whether the client says that it already holds the version with this entity tag.
    package func holds(_ entityTag: String) -> Bool {
        headers.items(of: "If-None-Match").contains { $0 == entityTag || $0 == "w/\(entityTag)" }
    }
}
