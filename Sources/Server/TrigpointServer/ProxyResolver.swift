import HTTPServer
import TrigpointCommon

/// How requests reach the server. It works out where each came from, and under which address it was sent.
struct ProxyResolver: Sendable {
    static let requestIDHeader = "X-Request-Id"

    /// What the server itself speaks.
    let scheme: String
    /// The origin of every link, if the server has one address that people should use.
    let fixedOrigin: String?
    let trustedProxies: [IPRange]

    /// Each proxy appends its own peer to `X-Forwarded-For`, so the list can be believed from its end up to the first
    /// address that is not a trusted proxy. Whatever stands before that, the client may have written.
    func client(of request: Request) -> String {
        guard var client = IPAddress(request.peerAddress) else { return request.peerAddress }
        var hops = request.headers.list("X-Forwarded-For")
        while trustedProxies.contains(client), let hop = hops.popLast().flatMap(IPAddress.init(hop:)) { client = hop }
        return client.description
    }

    /// A trusted proxy's own, so that its log and ours can be read together.
    func id(of request: Request) -> String {
        if isFromProxy(request), let given = request.headers[Self.requestIDHeader], (1...64).contains(given.utf8.count),
            given.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-") })
        {
            return given
        }
        return String(UInt64.random(in: 1 << 60 ... .max), radix: 16)
    }

    func origin(for request: Request) -> String { fixedOrigin ?? addressedOrigin(of: request) }

    /// Whether a browser vouches that one of this site's own pages made the request. No page can forge these headers.
    func isFromOwnPage(_ request: Request) -> Bool {
        // Browsers send the first only to secure addresses, and the second with every request that changes something.
        if let site = request.headers["Sec-Fetch-Site"] { return site == "same-origin" }
        return [origin(for: request), addressedOrigin(of: request)].contains(request.headers["Origin"])
    }

    /// The peer, if it passes on someone else's request as a proxy does, but is not trusted to.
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
