import CMicrohttpd
import HTTPBody

public struct Request: Sendable {
    public static let maxQueryParameters = 200
    /// The limit for the path and the query together, if there is a query.
    public static let maxAddressBytes = 48_000

    public let method: String
    /// The path, percent-decoded and without the query.
    public let path: String
    public let query: [String: String]
    /// Whether the query broke one of the limits above. Then `query` is empty, so refuse the request.
    public let isQueryTooLong: Bool
    public let headers: Headers
    public let cookies: [String: String]
    /// The IP address at the other end of the connection.
    public let peerAddress: String
    public let body: RequestBody
    private let exchange: Exchange?

    init(
        connection: OpaquePointer, exchange: Exchange, method: String, path: String, headers: Headers, bodyLength: Int?,
        isQueryTooLong: Bool
    ) {
        self.exchange = exchange
        self.isQueryTooLong = isQueryTooLong
        self.method = method
        self.path = path
        self.headers = headers
        body = RequestBody(declaredLength: bodyLength, source: exchange)
        query = Dictionary(values(.GET_ARGUMENT_KIND, of: connection)) { first, _ in first }
        cookies = Dictionary(values(.COOKIE_KIND, of: connection)) { first, _ in first }
        peerAddress = numericHost(of: connection_peer(connection)) ?? "unknown"
    }

    /// Whether the client has closed the connection. Until the response begins, one that has closed only its sending
    /// half looks the same.
    public var hasClientLeft: Bool { exchange?.hasClientLeft ?? false }

    /// Waits until the whole body is in memory, where it stays to be read. Call it only for a small body, and before
    /// the first read.
    public func waitForBody() async throws(RequestBody.Failure) { try await exchange?.waitForBody() }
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
        (exchange, isQueryTooLong) = (nil, query.count > Self.maxQueryParameters)
    }
}
