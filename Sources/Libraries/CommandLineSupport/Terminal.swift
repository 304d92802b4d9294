import Foundation
import Synchronization

/// Reads and writes the standard streams. Nothing is buffered, and a stream that has been closed is no reason to stop
/// working.
public enum Terminal {
    private static let failedToWrite = Atomic(false)

    /// Whether writing results has failed, as on a full disk. A closed pipe, as after `head`, does not count.
    public static var hasOutputFailed: Bool { failedToWrite.load(ordering: .relaxed) }
    public static var isInteractive: Bool { isatty(STDIN_FILENO) == 1 }
    public static var isOutputTerminal: Bool { isatty(STDOUT_FILENO) == 1 }
    /// Whether standard error can redraw a line.
    public static var canRedraw: Bool {
        isatty(STDERR_FILENO) == 1 && ProcessInfo.processInfo.environment["TERM"] != "dumb"
    }

    /// Writes a line of results to standard output.
    public static func result(_ line: String) {
        guard let code = write("\(line)\n", to: STDOUT_FILENO), code != EPIPE else { return }
        failedToWrite.store(true, ordering: .relaxed)
    }

    /// Writes progress or an error to standard error.
    public static func note(_ text: String, terminator: String = "\n") {
        _ = write(text + terminator, to: STDERR_FILENO)
    }

    public static func ask(_ prompt: String) -> String? {
        note(prompt, terminator: "")
        return readLine()
    }

    /// Prompts for a line without echoing what is typed.
    public static func askSecretly(_ prompt: String) -> String? {
        var original = termios()
        guard tcgetattr(STDIN_FILENO, &original) == 0 else { return nil }
        var silent = original
        silent.c_lflag = silent.c_lflag & ~tcflag_t(ECHO) | tcflag_t(ECHONL)
        // Ctrl-C would otherwise leave the terminal without its echo.
        let interrupts = Signals([SIGINT]) { [original] in
            var original = original
            tcsetattr(STDIN_FILENO, TCSANOW, &original)
            note("")
            exit(128 + SIGINT)
        }
        guard tcsetattr(STDIN_FILENO, TCSAFLUSH, &silent) == 0 else { return nil }
        defer {
            tcsetattr(STDIN_FILENO, TCSANOW, &original)
            interrupts.restoreDefaults()
        }
        return ask(prompt)
    }

    /// Writes all of the text. Returns the `errno` of a failure, or nil on success.
    private static func write(_ text: String, to descriptor: Int32) -> Int32? {
        var rest = Array(text.utf8)[...]
        while !rest.isEmpty {
            let count = rest.withUnsafeBytes { Foundation.write(descriptor, $0.baseAddress, $0.count) }
            if count < 0, case let code = errno, code != EINTR { return code }
            rest = rest.dropFirst(max(count, 0))
        }
        return nil
    }
}

extension String {
    /// The text with control characters escaped, so that a file name or a server's text cannot control the terminal.
    public var printable: String {
        unicodeScalars.map { scalar in
            let isControl = scalar.properties.generalCategory == .control || scalar.properties.isBidiControl
            return isControl ? "\\u{\(String(scalar.value, radix: 16))}" : String(scalar)
        }.joined()
    }
}
