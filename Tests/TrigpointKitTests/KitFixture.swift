import FaultyProxy
import Foundation
import Synchronization
import TestPictures
import TestServer
import Testing

@testable import TrigpointKit

/// A test fixture: a user with a project, a proxy in front of the server, and a folder for an outbox.
struct KitFixture {
    let server: TestServer
    let proxy: FaultyProxy
    /// A client that goes through the proxy.
    let client: Client
    let destination: Outbox.Destination
    let folder = FileManager.default.temporaryDirectory.appending(path: "trigpoint-field-\(UUID())")
    let clock = FakeClock()

    static func with(_ body: (KitFixture) async throws -> Void) async throws {
        try await TestServer.with { server in
            let fixture = try await KitFixture(server)
            defer { try? FileManager.default.removeItem(at: fixture.folder) }
            try await body(fixture)
        }
    }

    private init(_ server: TestServer) async throws {
        let user = try await server.addUser("surveyor")
        try await user.createProject("demo")
        self.server = server
        proxy = try FaultyProxy(to: server.url)
        client = try Client(server: proxy.url, token: user.token)
        destination = Outbox.Destination(server: proxy.url, user: try await client.currentUser().id, project: "demo")
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    }

    func openOutbox() async throws -> Outbox {
        try await Outbox(folder: folder.appending(path: "outbox"), clock: clock)
    }

    /// The outbox's own copies of photos.
    var copies: [String] {
        (try? FileManager.default.contentsOfDirectory(atPath: folder.appending(path: "outbox/photos").path)) ?? []
    }

    /// Writes a JPEG, padded to at least `byteCount` with random bytes so that misplaced bytes are detected.
    func photo(_ seed: Int, byteCount: Int = 0) throws -> PhotoFile {
        var data = try TestPicture(seed: seed).data()
        let pattern = Data((0..<9973).map { _ in UInt8.random(in: 0...255) })
        while data.count < byteCount { data += pattern.prefix(byteCount - data.count) }
        return try file("photo-\(seed).jpg", data)
    }

    func file(_ name: String, _ data: Data) throws -> PhotoFile {
        try data.write(to: folder.appending(path: name))
        return PhotoFile(folder.appending(path: name))
    }

    func reports() async throws -> [Report] {
        try await Client(server: server.url, token: client.token).reports(in: "demo").reduce(into: []) { $0.append($1) }
    }

    func originals(of id: Report.ID) async throws -> [Data] {
        var originals: [Data] = []
        for photo in try await client.report(id, in: "demo").photos {
            originals.append(try await client.picture(at: #require(photo.originalURL)))
        }
        return originals
    }
}

/// A fake clock that stands still, and jumps ahead instead of sleeping.
final class FakeClock: WallClock {
    private let state = Mutex((now: Timestamp.now, sleeps: [Duration]()))

    var now: Timestamp { state.withLock { $0.now } }
    var sleeps: [Duration] { state.withLock { $0.sleeps } }

    func advance(by duration: Duration) { state.withLock { $0.now = $0.now + duration } }

    func sleep(for duration: Duration) {
        state.withLock { $0.sleeps.append(duration) }
        advance(by: duration)
    }
}

extension Outbox {
    /// Advances the clock past every wait, and then tries each item once.
    func sendOnce(in fixture: KitFixture) async throws {
        fixture.clock.advance(by: .hours(1))
        try await send(using: fixture.client, options: .patience(.zero))
    }
}

extension Outbox.SendOptions {
    /// Options with a time limit, so that a test whose items never get through fails instead of hanging.
    static let bounded = patience(.minutes(30))

    static func patience(_ patience: Duration) -> Self {
        var options = Self()
        options.patience = patience
        return options
    }
}

extension PhotoFile {
    var bytes: Data { get throws { try Data(contentsOf: url) } }
}

extension URL {
    /// Whether any SQLite database or write-ahead log in this folder contains the text.
    func databaseContains(_ text: String) throws -> Bool {
        try FileManager.default.contentsOfDirectory(at: self, includingPropertiesForKeys: nil)
            .filter { $0.lastPathComponent.hasSuffix(".sqlite") || $0.lastPathComponent.hasSuffix("-wal") }
            .contains { try Data(contentsOf: $0).range(of: Data(text.utf8)) != nil }
    }
}
