import Foundation
import HTTPServer
import TestServer

/// Runs `body` against a daemon on a free loopback port. An error in the handler becomes a 400 that names it.
func withServer(
    tls: TLSCredentials? = nil, timeout: Duration = .seconds(60),
    _ handler: @escaping @Sendable (Request) async throws -> Response,
    body: (_ port: UInt16, HTTPDaemon) async throws -> Void
) async throws {
    signal(SIGPIPE, SIG_IGN)
    let listener = try Listener(host: "127.0.0.1", port: 0)
    let daemon = try HTTPDaemon(listener: listener, tls: tls, timeout: timeout) { request in
        do { return try await handler(request) } catch {
            return Response(status: 400, body: .data(Data("\(error)".utf8)))
        }
    }
    do {
        try await body(listener.port, daemon)
        await daemon.stop(grace: .zero)
    } catch {
        await daemon.stop(grace: .zero)
        throw error
    }
}

@Sendable func echo(_ request: Request) async throws -> Response {
    Response(body: .data(Data(try await request.body.collect(upTo: 20_000_000))))
}

extension RawConnection {
    /// Posts the body as HTTP chunks. The server hands each chunk to the handler separately, whatever the packets.
    func post(chunks: [ArraySlice<UInt8>], type: String = "application/octet-stream") async throws -> Reply? {
        try await sendHead("POST", "/", ["Transfer-Encoding": "chunked", "Content-Type": type])
        var body: [UInt8] = []
        for chunk in chunks.filter({ !$0.isEmpty }) + [[]] {
            body += Array("\(String(chunk.count, radix: 16))\r\n".utf8) + chunk + [13, 10]
        }
        try await send(body)
        return try await reply()
    }
}
