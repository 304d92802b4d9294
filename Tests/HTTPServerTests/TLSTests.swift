import Foundation
import HTTPServer
import Synchronization
import SystemSupport
import TestServer
import Testing

struct TLSTests {
    private let pair: SelfSigned
    private let tls: TLSCredentials
    private let large = (0..<12_000).reduce(into: Data()) { $0.append(Data(repeating: UInt8($1 % 251), count: 997)) }
    private var largeFile: String { "\(pair.folder)/large" }

    init() async throws {
        pair = try await SelfSigned()
        tls = try TLSCredentials(
            chain: String(contentsOfFile: pair.certificate, encoding: .utf8),
            key: String(contentsOfFile: pair.key, encoding: .utf8))
        try large.write(to: URL(filePath: largeFile))
    }

    @Test func acceptsOnlyTLS12AndLater() async throws {
        try await withServer(tls: tls, echo) { port, _ in
            for (version, isSpoken) in ["-tls1": false, "-tls1_1": false, "-tls1_2": true, "-tls1_3": true] {
                let handshake = try await ExternalTool.openssl(
                    "s_client", "-connect", "127.0.0.1:\(port)", version, "-cipher", "DEFAULT:@SECLEVEL=0")
                #expect((handshake.status == 0) == isSpoken, "\(version)")
            }
        }
    }

    @Test(arguments: [[], ["--tls-max", "1.2"], ["--header", "Transfer-Encoding: chunked"]])
    func carriesALargeBodyBothWays(options: [String]) async throws {
        try await withServer(tls: tls, echo) { port, _ in
            let reply = try await curl(port, ["--data-binary", "@\(largeFile)"] + options)
            #expect(reply.status == 0 && reply.output.elementsEqual(large))
        }
    }

    @Test func sendsAFile() async throws {
        try await withServer(tls: tls) { _ in
            Response(body: .file(try File(reading: largeFile)))
        } body: { port, _ in
            let reply = try await curl(port)
            #expect(reply.status == 0 && reply.output.elementsEqual(large))
        }
    }

    @Test(arguments: ["Expect:", "Expect: 100-continue"])
    func anEarlyRefusalReachesTheClient(header: String) async throws {
        try await withServer(tls: tls) { _ in
            Response(status: 413, body: .data(Data("refused ".utf8)))
        } body: { port, _ in
            let reply = try await curl(port, ["--data-binary", "@\(largeFile)", "-H", header, "-w", "%{http_code}"])
            #expect(reply.text == "refused 413")
        }
    }

    @Test func hangsUpOnAHandshakeThatStalls() async throws {
        try await withServer(tls: tls, timeout: .seconds(1), echo) { port, _ in
            let connection = try RawConnection(port: port)
            try await connection.send([0x16, 0x03])
            #expect(try await connection.reply() == nil)
        }
    }

    @Test func stoppingLetsARequestFinish() async throws {
        let hasBegun = Atomic(false)
        try await withServer(tls: tls) { request in
            hasBegun.store(true, ordering: .relaxed)
            return try await echo(request)
        } body: { port, daemon in
            async let reply = curl(port, ["--data-binary", "@\(largeFile)", "--limit-rate", "12M"])
            try await waitUntil { hasBegun.load(ordering: .relaxed) }
            await daemon.stop(grace: .seconds(60))
            let isWhole = try await reply.output == large
            #expect(isWhole)
        }
    }

    private func curl(_ port: UInt16, _ options: [String] = []) async throws -> ExternalTool {
        try await ExternalTool.curl("https://photos.example.org:\(port)/", trusting: pair.certificate, options)
    }
}
