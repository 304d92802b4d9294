import Foundation
import Synchronization
import TestServer
import Testing

/// A running `trigpoint` process, which is killed if it outlives its test.
final class RunningCommand: Sendable {
    private let id: pid_t
    private let streams: String
    private let exit: Task<Int32, Never>
    private let hasEnded = Flag()

    init(_ arguments: [String], input: String, in folder: URL, environment: [String: String]) throws {
        streams = folder.appending(path: ".job-\(UUID())").path
        for (suffix, text) in [("in", input), ("out", ""), ("err", "")] {
            try Data(text.utf8).write(to: URL(filePath: "\(streams).\(suffix)"))
        }
        let program = TestServer.productsFolder.appending(path: "trigpoint").path
        let script = #"cd "$1" && exec <"$2.in" >"$2.out" 2>"$2.err" && shift 2 && exec "$@""#
        let id = try ChildProcess.spawn(
            ["/bin/sh", "-c", script, "sh", folder.path, streams, program] + arguments, environment)
        self.id = id
        exit = Task { [hasEnded] in
            await ChildProcess.wait(for: id) { hasEnded.set() }
        }
    }

    deinit { send(SIGKILL) }

    var output: String { text("out") }

    func send(_ signal: Int32) {
        if !hasEnded.isSet { kill(id, signal) }
    }

    @discardableResult
    func result() async -> Shell.Result {
        Shell.Result(status: await exit.value, output: output, errors: text("err"))
    }

    /// Waits for a line of output that starts with `prefix`, and returns the address that follows.
    func address(after prefix: String = "Trigpoint is listening on ") async throws -> URL {
        while true {
            let isOver = hasEnded.isSet
            if let line = output.components(separatedBy: "\n").dropLast().first(where: { $0.hasPrefix(prefix) }) {
                return try #require(URL(string: String(line.dropFirst(prefix.count))))
            }
            try #require(!isOver, "\(text("err"))")
            try await Task.sleep(for: .milliseconds(10))
        }
    }

    private func text(_ suffix: String) -> String {
        String(decoding: FileManager.default.contents(atPath: "\(streams).\(suffix)") ?? Data(), as: UTF8.self)
    }
}

private final class Flag: Sendable {
    private let value = Atomic(false)

    var isSet: Bool { value.load(ordering: .acquiring) }

    func set() { value.store(true, ordering: .releasing) }
}
