import Foundation
import HTTPServer
import Synchronization
import TestServer
import Testing

struct StreamTests {
    private struct Broken: Error {}

    private final class Progress: Sendable {
        let written = Atomic(0)
        let hasEnded = Atomic(false)
    }

    private final class DeinitObserver: Sendable {
        private let progress: Progress

        init(_ progress: Progress) { self.progress = progress }

        deinit { progress.hasEnded.store(true, ordering: .relaxed) }
    }

    @Test(arguments: [["--get"], ["--head"], ["--data", "unread"]])
    func aStreamThatCapturesItsRequestIsDeallocated(options: [String]) async throws {
        let progress = Progress()
        try await withServer { request in
            Response(
                body: .stream { [observer = DeinitObserver(progress)] stream in
                    defer { withExtendedLifetime(observer) {} }
                    try await stream.write(Array(request.path.utf8))
                })
        } body: { port, _ in
            _ = try await ExternalTool.run(["curl", "--silent", "http://127.0.0.1:\(port)/"] + options)
            try await waitUntil { progress.hasEnded.load(ordering: .relaxed) }
        }
    }

    @Test func aStreamArrivesWholeAndAFailedOneIsSeenAsTruncated() async throws {
        try await withServer { request in
            Response(
                body: .stream { stream in
                    for index in 0..<200 {
                        try await stream.write([UInt8](repeating: UInt8(index), count: index % 2 * 50_000))
                    }
                    if request.path == "/broken" { throw Broken() }
                })
        } body: { port, _ in
            let whole = try await ExternalTool.run(["curl", "--silent", "http://127.0.0.1:\(port)/"])
            #expect(whole.status == 0 && whole.output.count == 5_000_000 && whole.output.last == 199)
            #expect(try await ExternalTool.run(["curl", "--silent", "http://127.0.0.1:\(port)/broken"]).status != 0)
        }
    }

    @Test(arguments: [false, true]) func backpressureBlocksTheWriterUntilEitherSideCloses(stops: Bool)
        async throws
    {
        let progress = Progress()
        try await withServer { _ in
            Response(
                body: .stream { stream in
                    defer { progress.hasEnded.store(true, ordering: .relaxed) }
                    for _ in 0..<2000 {
                        try await stream.write([UInt8](repeating: 0, count: 100_000))
                        progress.written.add(1, ordering: .relaxed)
                    }
                })
        } body: { port, daemon in
            var client: RawConnection? = try RawConnection(port: port)
            try await client?.sendHead("GET", "/")
            try await waitUntil { progress.written.load(ordering: .relaxed) > 5 }
            try await Task.sleep(for: .milliseconds(300))
            if stops { await daemon.stop(grace: .zero) } else { client = nil }
            try await waitUntil { progress.hasEnded.load(ordering: .relaxed) }
            #expect(progress.written.load(ordering: .relaxed) < 500)
            client?.hangUp()
        }
    }
}
