/// A command-line option: `--name`, or with a value `--name VALUE` and `--name=VALUE`.
public struct Option: Sendable {
    public enum Occurrence: Sendable {
        case optional, required, repeated
    }

    static let help = Option("help", "Show this help.")

    public let name: String
    let valueName: String?
    let summary: String
    let occurrence: Occurrence
    let defaultValue: String?
    private(set) var variable: String?

    public init(
        _ name: String, value valueName: String? = nil, _ summary: String, _ occurrence: Occurrence = .optional,
        default defaultValue: String? = nil
    ) {
        self.name = name
        self.valueName = valueName
        self.summary = summary
        self.occurrence = occurrence
        self.defaultValue = defaultValue
    }

    /// A copy of the option that falls back to an environment variable: `--public-url` to `PREFIX_PUBLIC_URL`.
    public func orVariable(prefix: String) -> Option {
        var option = self
        option.variable = "\(prefix)_" + String(name.uppercased().map { $0 == "-" ? "_" : $0 })
        return option
    }

    var synopsis: String { "--\(name)" + (valueName.map { " \($0)" } ?? "") }
}
