import CMicrohttpd
import HTTPBody

public struct Request: Sendable {
    public let method: String
    /// The path, percent-decoded and without the query.
    public let path: String
    public let query: [String: String]
    public let headers: Headers
    public let cookies: [String: String]
    /// The IP address at the other end of the connection.
    public let peerAddress: String
    public let body: RequestBody

    init(connection: OpaquePointer, method: String, path: String, headers: Headers, body: RequestBody) {
        self.method = method
        self.path = path
        self.headers = headers
        self.body = body
        query = Dictionary(values(.GET_ARGUMENT_KIND, of: connection)) { first, _ in first }
        cookies = Dictionary(values(.COOKIE_KIND, of: connection)) { first, _ in first }
        peerAddress = numericHost(of: connection_peer(connection)) ?? "unknown"
    }
}

extension Headers {
    init(connection: OpaquePointer) { self.init(values(.HEADER_KIND, of: connection)) }
}

private func values(_ kind: MHD_ValueKind, of connection: OpaquePointer) -> [(String, String)] {
    var pairs: [(String, String)] = []
    withUnsafeMutablePointer(to: &pairs) { pairs in
        let append: MHD_KeyValueIteratorN = { context, _, name, nameLength, value, valueLength in
            context?.assumingMemoryBound(to: [(String, String)].self).pointee.append(
                (text(at: name, count: nameLength), text(at: value, count: valueLength)))
            return .YES
        }
        _ = MHD_get_connection_values_n(connection, kind, append, pairs)
    }
    return pairs
}

private func text(at start: UnsafePointer<CChar>?, count: Int) -> String {
    String(decoding: UnsafeRawBufferPointer(start: start, count: start == nil ? 0 : count), as: UTF8.self)
}

extension Request {
    /// Creates a request that has no connection, for testing routes in process.
    public init(
        method: String, path: String, query: [String: String], headers: Headers, cookies: [String: String],
        peerAddress: String, body: RequestBody
    ) {
        (self.method, self.path, self.query, self.headers) = (method, path, query, headers)
        (self.cookies, self.peerAddress, self.body) = (cookies, peerAddress, body)
    }
}
