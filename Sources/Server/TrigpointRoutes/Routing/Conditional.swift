import HTTPServer

extension Request {
    /// Whether the client has cached the version with this ETag, according to `If-None-Match`.
    package func hasCached(_ entityTag: String) -> Bool {
        headers.items(of: "If-None-Match").contains { $0 == entityTag || $0 == "w/\(entityTag)" }
    }
}
