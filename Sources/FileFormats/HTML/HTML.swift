/// Markup that is safe to send. It can be made only from tags and from text, which is escaped on the way in.
///
///     Tag.figure("photo") {
///         Tag.img(.src(url), .alt(caption))
///         Tag.figcaption { caption }
///     }
public struct HTML: Sendable {
    public static let empty = HTML(trusted: "")

    public let markup: String

    public init(text: String) { markup = text.escapedForHTML }

    public init(@HTMLBuilder _ content: () throws -> HTML) rethrows { self = try content() }

    init(trusted markup: String) { self.markup = markup }

    public static func document(language: String, @HTMLBuilder _ content: () -> HTML) -> HTML {
        HTML(trusted: "<!doctype html>\n" + Tag("html")(Attribute("lang", language), content: content).markup)
    }
}

@resultBuilder
public enum HTMLBuilder {
    public static func buildExpression(_ html: HTML) -> HTML { html }
    public static func buildExpression(_ text: String) -> HTML { HTML(text: text) }
    public static func buildBlock(_ parts: HTML...) -> HTML { buildArray(parts) }
    public static func buildArray(_ parts: [HTML]) -> HTML { HTML(trusted: parts.map(\.markup).joined()) }
    public static func buildOptional(_ html: HTML?) -> HTML { html ?? .empty }
    public static func buildEither(first html: HTML) -> HTML { html }
    public static func buildEither(second html: HTML) -> HTML { html }
}

extension String {
    /// The text escaped for use between tags or in a quoted attribute. It works on scalars, so that a combining mark
    /// cannot hide a `<`.
    var escapedForHTML: String {
        var escaped = ""
        for scalar in unicodeScalars {
            switch scalar {
            case "&": escaped += "&amp;"
            case "<": escaped += "&lt;"
            case ">": escaped += "&gt;"
            case "\"": escaped += "&quot;"
            case "'": escaped += "&#39;"
            default: escaped.unicodeScalars.append(scalar)
            }
        }
        return escaped
    }
}
