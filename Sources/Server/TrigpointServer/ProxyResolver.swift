import HTTPServer
import TrigpointCommon

/// Works out each request's client address and origin, taking trusted reverse proxies into account.
struct ProxyResolver: Sendable {
    static let requestIDHeader = "X-Request-Id"

    /// The scheme that the server itself listens with: `http` or `https`.
    let scheme: String
    /// The origin of every link, if the server has one address that people should use.
    let fixedOrigin: String?
    let trustedProxies: [IPRange]

    /// Returns the client's IP address. Each proxy appends its peer to `X-Forwarded-For`, so the list is reliable from
    /// its end back to the first address that is not a trusted proxy. The client may have forged earlier entries.
    func clientAddress(of request: Request) -> String {
        guard var client = IPAddress(request.peerAddress) else { return request.peerAddress }
        var hops = request.headers.list("X-Forwarded-For")
        while trustedProxies.contains(client), let hop = hops.popLast().flatMap(IPAddress.init(hop:)) { client = hop }
        return client.description
    }

    /// Returns a trusted proxy's request id, so that its log and ours can be matched, or else a new random id.
    func requestID(of request: Request) -> String {
        if isFromProxy(request), let given = request.headers[Self.requestIDHeader], (1...64).contains(given.utf8.count),
            given.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-") })
        {
            return given
        }
        return String(UInt64.random(in: 1 << 60 ... .max), radix: 16)
    }

    func origin(for request: Request) -> String { fixedOrigin ?? addressedOrigin(of: request) }

    /// Whether the browser says that one of this site's own pages made the request. No page can forge these headers.
    func isSameOrigin(_ request: Request) -> Bool {
        // Browsers send `Sec-Fetch-Site` only to secure origins, and `Origin` with every state-changing request.
        if let site = request.headers["Sec-Fetch-Site"] { return site == "same-origin" }
        return [origin(for: request), addressedOrigin(of: request)].contains(request.headers["Origin"])
    }

    /// Returns the peer's address if it sends a proxy's forwarding headers but is not a trusted proxy.
    func undeclaredProxy(of request: Request) -> IPAddress? {
        let isForwarded = ["X-Forwarded-For", "Forwarded", "X-Real-IP"].contains { request.headers[$0] != nil }
        return isForwarded && !isFromProxy(request) ? IPAddress(request.peerAddress) : nil
    }

    private func isFromProxy(_ request: Request) -> Bool {
        !trustedProxies.isEmpty && IPAddress(request.peerAddress).map { trustedProxies.contains($0) } == true
    }

    private func addressedOrigin(of request: Request) -> String {
        let isForwarded = isFromProxy(request)
        func forwarded(_ name: String) -> String? { isForwarded ? request.headers.list(name).last?.lowercased() : nil }

        let scheme = forwarded("X-Forwarded-Proto").flatMap { ["http", "https"].contains($0) ? $0 : nil } ?? scheme
        let host = forwarded("X-Forwarded-Host") ?? request.headers["Host"]?.lowercased() ?? "localhost"
        let usualPort = scheme == "https" ? ":443" : ":80"
        return "\(scheme)://\(host.dropLast(host.hasSuffix(usualPort) ? usualPort.count : 0))"
    }
}

extension IPAddress {
    /// Some proxies add the port: `203.0.113.7:50123` or `[2001:db8::7]:50123`.
    fileprivate init?(hop: String) {
        let host = hop.hasPrefix("[") ? hop.dropFirst().prefix { $0 != "]" } : hop.prefix { $0 != ":" }
        guard let address = IPAddress(hop) ?? IPAddress(String(host)) else { return nil }
        self = address
    }
}
