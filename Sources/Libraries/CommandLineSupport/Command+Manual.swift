import Foundation

extension Command {
    /// The manual page for section 1, in roff's `man` macros.
    public func manualPage(version: String) -> String {
        var lines = [
            ".TH \(name.uppercased()) 1 \"\" \"\(name) \(version)\"", ".SH NAME", "\(name) \\- \(summary.roff)",
            ".SH SYNOPSIS", ".B \(name)", "COMMAND [OPTIONS]", ".SH OPTIONS",
        ]
        lines += options.flatMap(\.roff) + [".SH COMMANDS"]
        for (words, command) in allCommands() where command.subcommands.isEmpty {
            let usage = Invocation(path: words.joined(separator: " "), command: command, environment: [:]).synopsis
            lines += [".SS \"\(usage.roff)\"", command.summary.roff]
            lines += command.options.filter { $0.name != Option.help.name }.flatMap(\.roff)
            lines += [".PP", "Example: \\fB\(command.example.roff)\\fR"]
        }
        lines += [
            ".SH ENVIRONMENT", "An option that is not given is read from the variable in square brackets.",
            ".SH EXIT STATUS", "0 on success, 1 when any part of the work failed, 2 for wrong usage.",
        ]
        return (lines.prefix(1) + [".nh", ".ad l"] + lines.dropFirst()).joined(separator: "\n")
    }
}

extension Option {
    fileprivate var roff: [String] { [".TP", "\\fB\(synopsis.roff)\\fR", explanation.roff] }
}

extension String {
    /// The text escaped for roff. The leading `\&` keeps a full stop from starting a request.
    fileprivate var roff: String {
        let special: [Unicode.Scalar: String] = ["\\": "\\e", "-": "\\-", "'": "\\(aq", "\"": "\\(dq"]
        return "\\&"
            + unicodeScalars.map { special[$0] ?? ($0.isASCII ? String($0) : String(format: "\\[u%04X]", $0.value)) }
            .joined()
    }
}
