import Foundation
import Synchronization
import TestPictures
import TestServer
import Testing

/// Runs the built program in a home folder of its own, with nothing of the test's environment.
final class Shell: Sendable {
    struct Result {
        let status: Int32
        let output: String
        let errors: String

        func jsonLines() throws -> [[String: Any]] {
            try output.split(separator: "\n").map {
                try #require(JSONSerialization.jsonObject(with: Data($0.utf8)) as? [String: Any])
            }
        }
    }

    let home = FileManager.default.temporaryDirectory.appending(path: "trigpoint-home-\(UUID())")
    private let variables: Mutex<[String: String]>

    init() throws {
        try FileManager.default.createDirectory(at: home, withIntermediateDirectories: true)
        variables = Mutex(["HOME": home.path])
    }

    deinit { try? FileManager.default.removeItem(at: home) }

    func export(_ name: String, _ value: String?) { variables.withLock { $0[name] = value } }

    func use(server: URL, token: String?) {
        export("TRIGPOINT_SERVER", server.absoluteString)
        export("TRIGPOINT_TOKEN", token)
    }

    @discardableResult
    func run(_ arguments: String..., input: String = "") async throws -> Result {
        try await start(arguments, input: input).result()
    }

    func start(_ arguments: [String], input: String = "") throws -> RunningCommand {
        try RunningCommand(arguments, input: input, in: home, environment: variables.withLock { $0 })
    }

    @discardableResult
    func write(_ data: Data, to path: String) throws -> Data {
        let file = URL(filePath: "\(home.path)/\(path)")
        try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
        try data.write(to: file)
        return data
    }

    @discardableResult
    func writePhoto(_ seed: Int, padding: Int = 0, to path: String) throws -> Data {
        try write(TestPicture(seed: seed).data(padding: padding), to: path)
    }
}

extension TestPicture {
    /// Returns the picture followed by about `padding` random bytes, so that misplaced bytes are detected.
    func data(padding: Int) throws -> Data {
        let pattern = Data((0..<997).map { _ in UInt8.random(in: 0...255) })
        return try (0..<padding / pattern.count).reduce(into: data()) { data, _ in data += pattern }
    }
}
