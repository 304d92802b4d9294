/// A command line that has been matched with its command.
public struct Invocation: Sendable {
    /// The command's full name, including its groups, such as `trigpoint user add`.
    public let path: String
    public let command: Command
    public let environment: [String: String]
    public internal(set) var operands: [String] = []
    var optionValues: [String: [String]] = [:]

    public var wantsHelp: Bool { isSet(.help) }
    /// The only operand of a command that takes exactly one.
    public var operand: String { operands.first ?? "" }

    public func run() async throws {
        guard let action = command.action else { throw usageError("name a command: \(command.subcommandList)") }
        try await action(self)
    }

    public func isSet(_ option: Option) -> Bool { optionValues[option.name] != nil }

    public func values(_ option: Option) -> [String] { optionValues[option.name] ?? [] }

    /// The option's value from the command line, or else from its environment variable, or else its default.
    public subscript(option: Option) -> String? {
        optionValues[option.name]?.last ?? variable(for: option).flatMap { environment[$0] } ?? option.defaultValue
    }

    /// Parses the option's value, or returns nil if it has none.
    ///
    /// - Parameter expectation: What valid text looks like, worded to follow "must be".
    public func value<Value>(
        _ option: Option, mustBe expectation: String, _ parse: (String) -> Value?
    ) throws(UsageError) -> Value? {
        guard let text = self[option] else { return nil }
        if let value = parse(text) { return value }
        let source = (isSet(option) ? nil : variable(for: option)) ?? "--\(option.name)"
        throw usageError("\(source) must be \(expectation), not “\(text)”")
    }

    public func number(_ option: Option, in range: ClosedRange<Int>) throws(UsageError) -> Int? {
        try value(option, mustBe: "a whole number from \(range.lowerBound) to \(range.upperBound)") { text in
            Int(text).flatMap { range.contains($0) ? $0 : nil }
        }
    }

    public func usageError(_ description: String) -> UsageError { UsageError(description: description, command: path) }

    private func variable(for option: Option) -> String? { command.options.first { $0.name == option.name }?.variable }
}
