extension Invocation {
    private static let pageWidth = 100

    public var help: String {
        let sections = [
            "Usage: \(synopsis)",
            Self.wrapped(command.summary, indent: 0),
            Self.table("Commands", command.subcommands.map { ($0.name, $0.summary.firstSentence) }),
            Self.table("Options", command.options.map { ($0.synopsis, $0.explanation) }),
            "Example:\n  \(command.example)",
        ]
        return sections.compactMap(\.self).joined(separator: "\n\n")
    }

    var synopsis: String {
        guard command.subcommands.isEmpty else { return "\(path) COMMAND" }
        let operands: [String] =
            switch command.operands {
            case .none: []
            case .one(let name): [name]
            case .oneOrMore(let name): ["\(name)..."]
            }
        let required = command.options.filter { $0.occurrence == .required }.map(\.synopsis)
        return ([path] + operands + required + ["[OPTIONS]"]).joined(separator: " ")
    }

    private static func table(_ heading: String, _ rows: [(term: String, text: String)]) -> String? {
        guard let width = rows.map(\.term.count).max() else { return nil }
        let lines = rows.map { term, text in
            "  \(term)\(String(repeating: " ", count: width - term.count))  \(wrapped(text, indent: width + 4))"
        }
        return (["\(heading):"] + lines).joined(separator: "\n")
    }

    private static func wrapped(_ text: String, indent: Int) -> String {
        var lines: [String] = []
        for word in text.split(separator: " ") {
            if let line = lines.last, indent + line.count + 1 + word.count <= pageWidth {
                lines[lines.count - 1] += " \(word)"
            } else {
                lines.append(String(word))
            }
        }
        return lines.joined(separator: "\n" + String(repeating: " ", count: indent))
    }
}

extension Option {
    var explanation: String {
        let notes = [
            occurrence == .repeated ? "May be repeated." : nil, defaultValue.map { "Default: \($0)" },
            variable.map { "[\($0)]" },
        ]
        return ([summary] + notes.compactMap(\.self)).joined(separator: " ")
    }
}

extension String {
    var firstSentence: String { firstIndex(of: ".").map { String(self[...$0]) } ?? self }
}
