import Foundation
import S3
import Synchronization
import SystemSupport
import TrigpointAPI
import TrigpointOperations
import TrigpointServer
import TrigpointServices
import TrigpointStore

/// A real server with its own store. Only its clock can be faked, with `advanceClock` and `setClock`.
package final class TestServer: Sendable {
    /// The password of every user that `addUser` makes.
    package static let password = "correct horse battery"
    package static let productsFolder = Bundle.main.bundleURL

    package enum Transport: Sendable {
        /// The server listens on a free loopback port.
        case socket
        /// Clients call the routes directly. This is enough unless the test is about HTTP or an external program.
        case inProcess
    }

    package let application: Application
    /// The HTTP server, or nil if the transport is `inProcess`.
    package let listening: Server?
    package let options: ServerOptions
    private let state: SharedState

    /// Runs `body` against a new server, which is then stopped and removed.
    package static func with<Value>(
        over transport: Transport = .socket,
        _ configure: (inout ServerOptions) -> Void = { _ in }, body: (TestServer) async throws -> Value
    ) async throws -> Value {
        let folder = FileManager.default.temporaryDirectory.appending(path: "trigpoint-\(UUID())")
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
        defer { try? FileManager.default.removeItem(at: folder) }

        let state = SharedState()
        var options = ServerOptions(
            dataFolder: folder.appending(path: "data").path,
            imagingWorkerCommand: [productsFolder.appending(path: "ImagingWorkerHost").path])
        options.location = try await TestCluster.newLocation(dataFolder: options.dataFolder)
        if transport == .socket { options.port = FreePort.next() }
        options.tileURL = ""
        // Generous, because many test servers share the processor.
        options.inspectionTimeout = .seconds(60)
        options.longWritePace.patience = .seconds(120)
        options.townsFile = try TestTowns.write(into: folder)
        options.reserveBytes = 1_000_000
        options.clock = { .now + state.clockOffset.withLock { $0.passed + $0.error } }
        options.uptime = { [real = options.uptime] in real() + state.clockOffset.withLock { $0.passed } }
        options.log = { line in state.log.withLock { $0.append(line) } }
        configure(&options)
        return try await TestServer(options, state, over: transport).run(body)
    }

    private init(_ options: ServerOptions, _ state: SharedState, over transport: Transport = .socket) async throws {
        (self.options, self.state) = (options, state)
        listening = transport == .socket ? try await Server.start(options) : nil
        if let listening {
            application = listening.application
        } else {
            application = try await Application(.open(options), options: options, url: Self.inProcessURL)
        }
    }

    private static let inProcessURL = "http://localhost"

    package func stop() async {
        if let listening { await listening.stop() } else { await application.stop() }
    }

    /// Stops this server, and runs `body` against another on the same store and port.
    package func restarted<Value>(
        _ configure: (inout ServerOptions) -> Void = { _ in }, body: (TestServer) async throws -> Value
    ) async throws -> Value {
        await stop()
        var options = options
        options.port = UInt16(url.port ?? 0)
        configure(&options)
        return try await TestServer(options, state).run(body)
    }

    /// Runs `body` with a second server on the same database and bucket.
    package func withPeer<Value>(body: (TestServer) async throws -> Value) async throws -> Value {
        var options = options
        (options.dataFolder, options.port) = (options.dataFolder + "-peer", 0)
        return try await TestServer(options, state).run(body)
    }

    package var url: URL { URL(string: listening?.url ?? Self.inProcessURL) ?? URL(filePath: "/") }
    package var log: [String] { state.log.withLock { $0 } }
    /// An unauthenticated client.
    package var stranger: TestClient {
        TestClient(server: url, token: nil, application: listening == nil ? application : nil)
    }

    /// Simulates elapsed time, by advancing both the wall clock and the uptime.
    package func advanceClock(by duration: Duration) { state.clockOffset.withLock { $0.passed += duration } }

    /// Simulates a wrong wall clock, without changing the uptime. Pass zero to correct it.
    package func setClock(aheadBy error: Duration) { state.clockOffset.withLock { $0.error = error } }

    /// Creates a user with the e-mail address `NAME@example.org`, and returns a client that has their token.
    package func addUser(_ name: String, isAdmin: Bool = false) async throws -> TestClient {
        let administration = try Administration(options.location)
        let account = NewAccount(name: name, email: "\(name)@example.org", password: Self.password)
        try await administration.addUser(account, isAdmin: isAdmin)
        return stranger.using(token: try await administration.createToken(forUser: name))
    }

    /// Returns the contents of every file under a store folder, such as `originals`, on disk and in the bucket.
    package func files(in subfolder: String) async throws -> [Data] {
        let folder = URL(filePath: options.dataFolder).appending(path: subfolder)
        let entries = FileManager.default.enumerator(at: folder, includingPropertiesForKeys: nil)?.allObjects ?? []
        var contents = entries.compactMap { ($0 as? URL).flatMap { try? Data(contentsOf: $0) } }
        guard let bucket = options.location.bucket.map({ Bucket($0) }) else { return contents }
        for key in try await bucket.keys(startingWith: subfolder) {
            let copy = "\(options.dataFolder)-\(UUID())"
            if try await bucket.get(key, into: File(creating: copy)) {
                try contents.append(Data(contentsOf: URL(filePath: copy)))
            }
        }
        return contents
    }

    private func run<Value>(_ body: (TestServer) async throws -> Value) async throws -> Value {
        do {
            let value = try await body(self)
            await stop()
            return value
        } catch {
            await stop()
            throw error
        }
    }
}

private final class SharedState: Sendable {
    let clockOffset = Mutex((passed: Duration.zero, error: Duration.zero))
    let log = Mutex<[String]>([])
}
