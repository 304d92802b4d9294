import Foundation
import Synchronization

/// An HTTP proxy on loopback that records requests and injects network faults.
public final class FaultyProxy: Sendable {
    public struct Request: Sendable {
        public let method: String
        public let path: String
        /// The headers, keyed by lowercased name.
        public let headers: [String: String]
        /// The number of body bytes that were forwarded to the server.
        public fileprivate(set) var forwardedBytes = 0

        public var byteCount: Int { headers["content-length"].flatMap { Int($0) } ?? 0 }
        public var uploadOffset: Int { headers["upload-offset"].flatMap { Int($0) } ?? 0 }
    }

    public enum Treatment: Sendable {
        case forward
        /// Sends this response instead of forwarding the request, without waiting for the body.
        case answer(Int, headers: [String: String] = ["Content-Type": "text/html"], body: String = "<h1>Hello</h1>")
        /// Forwards the request, and then closes the connection without sending the reply.
        case dropReply
        /// Forwards this many bytes of the body, and then closes both connections.
        case cut(after: Int)
    }

    public typealias Rule = @Sendable (Request) -> Treatment

    private struct State {
        var serverPort: Int?
        var rule: Rule = { _ in .forward }
        var requests: [Request] = []
    }

    public let url: URL
    private let listener: Socket
    private let state: Mutex<State>

    public init(to server: URL) throws {
        let (listener, port) = try Socket.listening()
        guard let url = URL(string: "http://127.0.0.1:\(port)") else { throw CocoaError(.formatting) }
        (self.url, self.listener) = (url, listener)
        state = Mutex(State(serverPort: server.port))
        Thread.detachNewThread { [weak self] in
            while let client = listener.nextConnection() {
                let proxy = self
                Thread.detachNewThread {
                    try? proxy?.serve(client)
                    client.shutDown()
                }
            }
        }
    }

    deinit { listener.shutDown() }

    public var requests: [Request] { state.withLock { $0.requests } }
    /// The number of photo bytes that reached the server through tus.
    public var uploadedBytes: Int { requests("PATCH").reduce(0) { $0 + $1.forwardedBytes } }

    public func requests(_ method: String) -> [Request] { requests.filter { $0.method == method } }
    public func setRule(_ rule: @escaping Rule) { state.withLock { $0.rule = rule } }
    public func forwardAll() { setRule { _ in .forward } }
    /// Changes the server to forward to. With nil, the proxy drops requests and does not record them.
    public func redirect(to server: URL?) { state.withLock { $0.serverPort = server?.port } }

    /// Gives the next requests with this method one treatment each, and forwards all others.
    public func treat(_ method: String, _ treatments: Treatment...) {
        let remaining = Mutex(treatments[...])
        setRule { request in (request.method == method ? remaining.withLock { $0.popFirst() } : nil) ?? .forward }
    }

    /// Serves one connection. It uses keep-alive like a real proxy, because clients behave differently on a reused one.
    private func serve(_ client: Socket) throws {
        while var message = Message(from: client) {
            let (request, staysOpen) = (message.request, message.request.headers["connection"] != "close")
            guard case (let rule, let port?) = state.withLock({ ($0.rule, $0.serverPort) }) else { return }
            let treatment = rule(request)
            var recorded = request
            switch treatment {
            case .answer: break
            case .cut(let count): recorded.forwardedBytes = count
            case .forward, .dropReply: recorded.forwardedBytes = request.byteCount
            }
            state.withLock { $0.requests.append(recorded) }

            if case .answer(let status, let headers, let body) = treatment {
                let lines = headers.map { "\($0): \($1)\r\n" }.joined()
                let head = "HTTP/1.1 \(status) Whatever\r\n\(lines)Content-Length: \(body.utf8.count)\r\n"
                try client.send(Array("\(head)Connection: close\r\n\r\n\(request.method == "HEAD" ? "" : body)".utf8))
                client.finishSending()
                _ = client.receiveAll()
                return
            }
            let server = try Socket.connected(to: port)
            try server.send(message.closingHead + message.body(upTo: recorded.forwardedBytes, from: client))
            if case .cut = treatment {
                // If the connection closes together with the last bytes, the server notices only at its idle timeout.
                Thread.sleep(forTimeInterval: 0.5)
                server.finishSending()
            }
            let reply = server.receiveAll()
            guard case .forward = treatment, !reply.isEmpty else { return }
            try client.send(staysOpen ? Message.keepingAlive(reply) : reply)
            guard staysOpen else { return }
        }
    }
}

/// A minimal HTTP/1.1 request parser, sufficient for the client under test.
private struct Message {
    private static let blankLine = Array("\r\n\r\n".utf8)

    private let lines: [String]
    private var body: [UInt8]

    init?(from socket: Socket) {
        var bytes: [UInt8] = []
        while true {
            guard let more = socket.receive() else { return nil }
            bytes += more
            guard let end = bytes.firstRange(of: Self.blankLine) else { continue }
            lines = String(decoding: bytes[..<end.lowerBound], as: UTF8.self).components(separatedBy: "\r\n")
            body = Array(bytes[end.upperBound...])
            return
        }
    }

    var request: FaultyProxy.Request {
        let words = lines[0].components(separatedBy: " ")
        let headers = lines.dropFirst().map { $0.components(separatedBy: ": ") }
            .map { ($0[0].lowercased(), $0.dropFirst().joined(separator: ": ")) }
        return .init(method: words[0], path: words[1], headers: Dictionary(headers) { $1 })
    }

    /// The request's head with `Connection: close`, so that the server marks the end of its reply by closing.
    var closingHead: [UInt8] {
        let kept = lines.filter { !$0.lowercased().hasPrefix("connection:") }
        return Array((kept + ["Connection: close"]).joined(separator: "\r\n").utf8) + Self.blankLine
    }

    mutating func body(upTo count: Int, from socket: Socket) -> [UInt8] {
        while body.count < count, let more = socket.receive() { body += more }
        return Array(body.prefix(count))
    }

    static func keepingAlive(_ reply: [UInt8]) -> [UInt8] {
        reply.replacing(Array("Connection: close\r\n".utf8), with: [], maxReplacements: 1)
    }
}
