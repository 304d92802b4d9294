/// A command or a group of commands. Parsing and help both come from this one description.
public struct Command: Sendable {
    public typealias Action = @Sendable (Invocation) async throws -> Void

    /// The words of a command line that are not options.
    public enum Operands: Sendable {
        case none
        case one(String)
        case oneOrMore(String)
    }

    public let name: String
    public let summary: String
    public let subcommands: [Command]
    let operands: Operands
    let options: [Option]
    let example: String
    let action: Action?

    public init(
        _ name: String, _ summary: String, operands: Operands = .none, options: [Option] = [], example: String,
        action: @escaping Action
    ) {
        self.name = name
        self.summary = summary
        self.operands = operands
        self.options = options + [.help]
        self.example = example
        self.action = action
        subcommands = []
    }

    public init(_ name: String, _ summary: String, options: [Option] = [], example: String, subcommands: [Command]) {
        self.name = name
        self.summary = summary
        self.options = options + [.help]
        self.example = example
        self.subcommands = subcommands
        operands = .none
        action = nil
    }

    /// This command and all below it, each with the words that lead to it.
    func allCommands(under parents: [String] = []) -> [(words: [String], command: Command)] {
        [(parents + [name], self)] + subcommands.flatMap { $0.allCommands(under: parents + [name]) }
    }
}

/// An error in the arguments of a command line.
public struct UsageError: Error, Equatable, CustomStringConvertible {
    public let description: String
    /// The command whose help to suggest, such as `trigpoint user add`.
    public let command: String
}
