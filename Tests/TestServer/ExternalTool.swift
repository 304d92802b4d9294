import Foundation

/// The result of running an external program, such as curl or openssl, to check the server independently.
package struct ExternalTool: Sendable {
    package let status: Int32
    /// Standard output and standard error together.
    package let output: Data

    package var text: String { String(decoding: output, as: UTF8.self) }

    package static func run(_ command: [String]) async throws -> ExternalTool {
        let file = FileManager.default.temporaryDirectory.appending(path: "trigpoint-tool-\(UUID())")
        defer { try? FileManager.default.removeItem(at: file) }
        let script = #"exec </dev/null >"$1" 2>&1 && shift && exec "$@""#
        let id = try ChildProcess.spawn(
            ["/bin/sh", "-c", script, "sh", file.path] + command, ProcessInfo.processInfo.environment)
        return ExternalTool(status: await ChildProcess.wait(for: id), output: try Data(contentsOf: file))
    }

    package static func openssl(_ arguments: String...) async throws -> ExternalTool {
        try await run(["openssl"] + arguments)
    }

    /// Runs curl against loopback, whatever host the URL names.
    package static func curl(_ url: String, trusting authority: String, _ options: [String] = []) async throws
        -> ExternalTool
    {
        try await run(
            [
                "curl", "--disable", "--silent", "--show-error", "--max-time", "120", "--noproxy", "*", "--connect-to",
                "::127.0.0.1:", "--cacert", authority, url,
            ] + options)
    }
}
