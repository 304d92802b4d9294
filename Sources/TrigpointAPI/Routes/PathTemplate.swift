import Foundation

/// A path with typed gaps, which the server matches and clients fill.
///
///     let path: PathTemplate = "/projects/\(.project)"
///     path.filled(with: Argument(.project, "demo"), Argument(.limit, 5))  // "/projects/demo?limit=5"
public struct PathTemplate: Sendable, ExpressibleByStringInterpolation, StringInterpolationProtocol {
    /// In OpenAPI's notation: `/projects/{slug}`.
    public private(set) var pattern = ""
    public private(set) var parameters: [any AnyParameter] = []

    public init(stringLiteral literal: String) { pattern = literal }
    public init(stringInterpolation: PathTemplate) { self = stringInterpolation }
    public init(literalCapacity: Int, interpolationCount: Int) {}

    public mutating func appendLiteral(_ literal: String) { pattern += literal }

    public mutating func appendInterpolation(_ parameter: Parameter<some ParameterValue>) {
        pattern += "{\(parameter.name)}"
        parameters.append(parameter)
    }

    public mutating func appendInterpolation(prefix: PathTemplate) {
        pattern += prefix.pattern
        parameters += prefix.parameters
    }

    /// A URL relative to the server. Arguments that have no gap in the path go into the query.
    public func filled(with arguments: [Argument]) -> String {
        var unused = arguments.compactMap { argument in argument.text.map { (name: argument.name, text: $0) } }
        let segments = pattern.utf8.split(separator: UInt8(ascii: "/")).map { bytes in
            let segment = String(Substring(bytes))
            guard segment.hasPrefix("{"), let index = unused.firstIndex(where: { "{\($0.name)}" == segment }) else {
                return segment
            }
            return Self.escaped(unused.remove(at: index).text)
        }
        let query = unused.map { "\(Self.escaped($0.name))=\(Self.escaped($0.text))" }.joined(separator: "&")
        return "/" + segments.joined(separator: "/") + (query.isEmpty ? "" : "?" + query)
    }

    public func filled(with arguments: Argument...) -> String { filled(with: arguments) }

    private static let unreserved = CharacterSet(
        charactersIn: "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~,")

    private static func escaped(_ text: String) -> String {
        text.addingPercentEncoding(withAllowedCharacters: unreserved) ?? ""
    }
}
