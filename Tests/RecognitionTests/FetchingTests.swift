import Cryptography
import Foundation
import HTTPServer
import Synchronization
import SystemSupport
import Testing
import ZIP

@testable import Recognition

struct FetchingTests {
    private static let weights = Array("weights".utf8)

    /// Runs `body` with an empty folder, and with a function that describes a file at a publisher on loopback.
    private func withPublisher(_ body: (ModelFolder, _ file: ([String]) -> ModelFile) async throws -> Void) async throws
    {
        let package = Mutex<[UInt8]>([])
        let zip = try ZIPStream(date: .now) { bytes in package.withLock { $0 += bytes } }
        try await zip.add("readme", [1])
        try await zip.add("models/net", Self.weights)
        try await zip.finish()
        let files = ["/net": Self.weights, "/changed": Array("Weights".utf8), "/wheel": package.withLock { $0 }]
        let listener = try Listener(host: "127.0.0.1", port: 0)
        let daemon = try HTTPDaemon(listener: listener, tls: nil, timeout: .seconds(60)) { request in
            if request.path == "/moved" {
                return Response(status: 302, headers: ["Location": "/net"], body: .data(Data([1])))
            }
            return files[request.path].map { Response(body: .data(Data($0))) } ?? Response(status: 404)
        }
        let folder = FileManager.default.temporaryDirectory.appending(path: "models-\(UUID())").path
        defer { FileSystem.discard(folder) }
        try await body(ModelFolder(path: folder)) { paths in
            ModelFile(
                name: "net", byteCount: Self.weights.count, sha256: SHA256Digest(of: Self.weights).description,
                sources: paths.map {
                    .init(url: "http://127.0.0.1:\(listener.port)/\($0)", member: $0 == "wheel" ? "models/net" : nil)
                })
        }
        await daemon.stop(grace: .zero)
    }

    @Test(arguments: [["net"], ["moved"], ["wheel"], ["gone", "changed", "net"]])
    func aFileComesFromTheFirstSourceThatHasItsBytes(sources: [String]) async throws {
        try await withPublisher { folder, file in
            let fetcher = ModelFetcher(into: folder)
            let received = Mutex(0)
            let outcome = try await fetcher.fetch(file(sources)) { bytes, _ in received.withLock { $0 = bytes } }
            #expect(outcome == .downloaded && received.withLock { $0 } > 0)
            #expect(try folder.contents(of: file([])) == Self.weights)
            #expect(try FileSystem.names(in: folder.path) == ["net"])
            #expect(try await fetcher.fetch(file([])) == .present)
        }
    }

    @Test func otherBytesAreNeverInstalledAndADamagedFileIsReplaced() async throws {
        try await withPublisher { folder, file in
            let error = await #expect(throws: ModelError.self) {
                try await ModelFetcher(into: folder).fetch(file(["changed"]))
            }
            #expect(error?.description.contains("SHA-256") == true)
            #expect(try FileSystem.names(in: folder.path) == [])

            try File(creating: folder.path(of: file([]))).append(Array("damaged".utf8))
            #expect(throws: ModelError.self) { try folder.contents(of: file([])) }
            #expect(try await ModelFetcher(into: folder).fetch(file(["net"])) == .downloaded)
            let second = ModelFolder(path: "\(folder.path)/second")
            #expect(try await ModelFetcher(into: second, from: folder.path).fetch(file([])) == .copied)
        }
    }
}
