import HTTPServer
import TestServer
import Testing

struct ConnectionTests {
    private static let bodyFollows = "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000000\r\n\r\n"

    @Test(arguments: ["", "GET / HTTP/1.1\r\n", bodyFollows])
    func aSilentConnectionIsClosed(opening: String) async throws {
        try await withServer(timeout: .seconds(1), echo) { port, _ in
            let connection = try RawConnection(port: port)
            try await connection.send(opening.utf8)
            #expect(try await connection.reply() == nil)
        }
    }

    @Test(arguments: ["GET / HTTP/1.1\r\nEndless: ", bodyFollows])
    func aConnectionThatSendsTooSlowlyIsClosed(opening: String) async throws {
        try await withServer(timeout: .seconds(1), echo) { port, _ in
            let connection = try RawConnection(port: port)
            try await connection.send(opening.utf8)
            try await waitUntil {
                try await Task.sleep(for: .milliseconds(100))
                return (try? await connection.send("x".utf8)) == nil
            }
            #expect(try await connection.reply() == nil)
        }
    }

    @Test func stoppingFinishesActiveRequestsAndRejectsNewOnes() async throws {
        try await withServer(echo) { port, daemon in
            let connection = try await connectionAwaitingItsBody(port: port)
            async let stopped: Void = daemon.stop(grace: .seconds(60))
            try await waitUntil {
                let latecomer = try RawConnection(port: port)
                try await latecomer.sendHead("GET", "/")
                return try await latecomer.reply()?.status == 503
            }
            try await connection.send("ok".utf8)
            #expect(try await connection.reply()?.text == "ok")
            await stopped
        }
    }

    @Test func stoppingDropsRequestsAfterTheGracePeriod() async throws {
        try await withServer(echo) { port, daemon in
            let connection = try await connectionAwaitingItsBody(port: port)
            await daemon.stop(grace: .milliseconds(20))
            #expect(try await connection.reply() == nil)
        }
    }

    private func connectionAwaitingItsBody(port: UInt16) async throws -> RawConnection {
        let connection = try RawConnection(port: port)
        try await connection.sendHead("POST", "/", ["Content-Length": "2", "Expect": "100-continue"])
        try #require(await connection.reply()?.status == 100)
        return connection
    }
}
