import CommandLineSupport
import TrigpointCommon
import TrigpointOperations
import TrigpointServer
import TrigpointServices
import TrigpointStore

extension Command {
    static let manual = Command(
        "manual", "Prints the manual page, in roff.", example: "trigpoint manual | man -l -"
    ) { _ in
        Terminal.result(Trigpoint.root.manualPage(version: BuildInfo.version))
    }

    static let completions = Command(
        "completions", "Prints the script that completes commands in bash, zsh or fish.", operands: .one("SHELL"),
        example: "source <(trigpoint completions bash)"
    ) { invocation in
        guard let shell = Shell(rawValue: invocation.operand) else {
            throw invocation.usageError("SHELL must be bash, zsh or fish")
        }
        Terminal.result(Trigpoint.root.completions(for: shell))
    }
}
