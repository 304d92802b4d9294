import Foundation

extension Command {
    public enum Shell: String, Sendable { case bash, zsh, fish }

    /// A shell script that completes commands and options, and otherwise file names.
    public func completions(for shell: Shell) -> String {
        switch shell {
        case .bash:
            """
            _\(name)() {
                local word=${COMP_WORDS[COMP_CWORD]} names= flags=
                case "\(name) ${COMP_WORDS[*]:1:COMP_CWORD-1} " in
            \(cases)
                esac
                if [[ $word == -* ]]; then names=$flags; fi
                mapfile -t COMPREPLY < <(compgen -W "$names" -- "$word")
            }
            complete -o default -F _\(name) \(name)
            """
        case .zsh:
            """
            #compdef \(name)
            local names flags
            case "\(name) ${words[2,CURRENT-1]} " in
            \(cases)
            esac
            if [[ $PREFIX == -* ]]; then names=$flags; fi
            if [[ -n $names ]]; then compadd -- ${=names}; else _files; fi
            """
        case .fish: allCommands().flatMap { $0.command.fishLines(for: $0.words) }.joined(separator: "\n")
        }
    }

    /// The branches of the script's `case`. The longest command comes first, because the first match wins.
    private var cases: String {
        allCommands().sorted { $0.words.count > $1.words.count }.map { words, command in
            let names = command.subcommands.map(\.name).joined(separator: " ")
            let flags = command.options.map { "--\($0.name)" }.joined(separator: " ")
            return "    '\(words.joined(separator: " ")) '*) names='\(names)' flags='\(flags)' ;;"
        }.joined(separator: "\n")
    }

    private func fishLines(for words: [String]) -> [String] {
        func quoted(_ text: String) -> String { "'" + text.replacingOccurrences(of: "'", with: "\\'") + "'" }
        let typed =
            "string match -qr \"^\\S+\(words.dropFirst().map { " \($0)" }.joined())\(subcommands.isEmpty ? "( |\\$)" : "\\$")\""
        let start = "complete -c \(words[0]) -n \(quoted("\(typed) -- (commandline -opc | string join \" \"; true)"))"
        return subcommands.map { "\(start) -f -a \($0.name) -d \(quoted($0.summary.firstSentence))" }
            + options.map {
                "\(start) -l \($0.name)\($0.valueName == nil ? "" : " -r") -d \(quoted($0.summary.firstSentence))"
            }
    }
}
