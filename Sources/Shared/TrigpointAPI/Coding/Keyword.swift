/// A string constant from a set that later releases may extend. Unlike an enum, it also decodes unknown values.
public struct Keyword<Vocabulary>: Hashable, Sendable, TextCodable, ExpressibleByStringLiteral {
    public let description: String

    public init(_ text: String) { description = text }
    public init(stringLiteral text: String) { description = text }

    public static var expectation: String { "a keyword" }
}
