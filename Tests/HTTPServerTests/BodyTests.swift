import HTTPServer
import TestRandom
import TestServer
import Testing

@Suite(.serialized) struct BodyTests {
    @Test func bodiesOfEverySizeArriveWholeOnOneConnection() async throws {
        try await withServer(echo) { port, _ in
            var random = SeededRandom(seed: 1)
            let connection = try RawConnection(port: port)
            for size in [0, 1, 70_000, 6_000_000, 0] {
                let body = random.bytes(size)
                try await connection.sendHead("POST", "/", ["Content-Length": "\(size)"])
                try await connection.send(body)
                let declared = try await connection.reply()?.body == body
                let chunked =
                    try await connection.post(chunks: [body[..<(size / 3)], body[(size / 3)...]])?.body == body
                #expect(declared && chunked, "\(size) bytes")
            }
        }
    }

    @Test func continueIsSentOnlyIfTheBodyIsWanted() async throws {
        try await withServer(echo) { port, _ in
            let connection = try RawConnection(port: port)
            try await connection.sendHead("POST", "/", ["Content-Length": "2", "Expect": "100-continue"])
            #expect(try await connection.reply()?.status == 100)
            try await connection.send("ok".utf8)
            #expect(try await connection.reply()?.text == "ok")

            try await connection.sendHead("POST", "/", ["Content-Length": "20000001", "Expect": "100-continue"])
            #expect(try await connection.reply()?.text == "tooLarge(limit: 20000000)")
        }
    }

    @Test(arguments: [false, true])
    func aRefusalReachesAClientThatIsStillSending(afterReadingSome: Bool) async throws {
        try await withServer { request in
            if afterReadingSome { _ = try await request.body.nextChunk() }
            return Response(status: 413)
        } body: { port, _ in
            let connection = try RawConnection(port: port)
            try await connection.sendHead("POST", "/", ["Content-Length": "16000000"])
            try await connection.send([UInt8](repeating: 0, count: 16_000_000))
            #expect(try await connection.reply()?.status == 413)
        }
    }

    @Test(arguments: ["a\r\nSet-Cookie: b", "a\nSet-Cookie: b", "a\rSet-Cookie: b", "a\r\n\r\nbody"])
    func lineBreaksCannotInjectAHeader(value: String) async throws {
        try await withServer { _ in
            Response(headers: ["Location": value, value: "name", "After": "kept"])
        } body: { port, _ in
            let connection = try RawConnection(port: port)
            try await connection.sendHead("GET", "/")
            let headers = try #require(await connection.reply()).headers
            #expect(headers["set-cookie"] == nil && headers["after"] == "kept")
        }
    }
}
