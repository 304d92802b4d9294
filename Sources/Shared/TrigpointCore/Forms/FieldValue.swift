/// The value of one of a report's fields.
public enum FieldValue: Hashable, Sendable, CustomStringConvertible {
    case text(String)
    case number(Double)
    case flag(Bool)
    case list([String])

    public var description: String {
        switch self {
        case .text(let text): text
        case .number(let number): Int64(exactly: number).map { String($0) } ?? number.description
        case .flag(let flag): flag ? "yes" : "no"
        case .list(let list): list.joined(separator: ", ")
        }
    }

    /// Whether the value is empty, and so counts as no answer.
    public var isBlank: Bool {
        switch self {
        case .text(let text): text.trimmed.isEmpty
        case .list(let list): list.allSatisfy { $0.trimmed.isEmpty }
        case .number, .flag: false
        }
    }
}
