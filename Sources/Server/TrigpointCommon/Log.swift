import TrigpointAPI

/// The server's log: one line for each request and each failure. Nothing secret is ever passed to it.
package struct Log: Sendable {
    package enum Format: String, Sendable { case text, json }

    /// The id of the request that the current task is handling.
    @TaskLocal package static var requestID: String?

    private let write: @Sendable (String) -> Void
    private let clock: @Sendable () -> Timestamp
    private let format: Format

    package init(
        format: Format, clock: @escaping @Sendable () -> Timestamp, write: @escaping @Sendable (String) -> Void
    ) {
        (self.format, self.clock, self.write) = (format, clock, write)
    }

    func info(_ message: String) { line("info", message) }

    package func warning(_ message: String) { line("warning", message) }

    package func error(_ message: String) { line("error", message) }

    package func request(_ method: String, _ path: String, from address: String, status: Int, taking duration: Duration)
    {
        let milliseconds = Int(duration / .milliseconds(1))
        guard format == .json else { return info("\(address) \(method) \(path) \(status) \(milliseconds) ms") }
        line(
            "info", "request",
            [
                ("address", address.asJSON), ("method", method.asJSON), ("path", path.asJSON), ("status", "\(status)"),
                ("duration_ms", "\(milliseconds)"),
            ])
    }

    private func line(_ level: String, _ message: String, _ members: [(name: String, json: String)] = []) {
        switch format {
        case .text:
            let (mark, id) = (level == "info" ? "" : "\(level): ", Self.requestID.map { " [\($0)]" } ?? "")
            write("\(clock()) \(mark)\(message.withoutControlCharacters)\(id)")
        case .json:
            var all = [("time", clock().description.asJSON), ("level", level.asJSON), ("message", message.asJSON)]
            if let id = Self.requestID { all.append(("request_id", id.asJSON)) }
            write("{" + (all + members).map { "\"\($0)\":\($1)" }.joined(separator: ",") + "}")
        }
    }
}

extension String {
    /// The string as a JSON literal. Control characters are removed, so only quotes and backslashes need escaping.
    fileprivate var asJSON: String {
        let escaped = withoutControlCharacters.unicodeScalars.flatMap { $0 == "\"" || $0 == "\\" ? ["\\", $0] : [$0] }
        return "\"\(String(UnicodeScalarView(escaped)))\""
    }
}
