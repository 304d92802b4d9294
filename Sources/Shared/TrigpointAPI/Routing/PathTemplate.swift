/// A URL path with typed placeholders, which the server matches and clients fill in.
///
///     let path: PathTemplate = "/projects/\(.project)"
///     path.filled(with: Argument(.project, "demo"), Argument(.limit, 5))  // "/projects/demo?limit=5"
public struct PathTemplate: Sendable, ExpressibleByStringInterpolation, StringInterpolationProtocol {
    /// The path in OpenAPI's notation: `/projects/{slug}`.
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

    /// Returns a URL relative to the server. Arguments that have no placeholder in the path go into the query.
    public func filled(with arguments: [Argument]) -> String {
        var unused = arguments.compactMap { argument in argument.text.map { (name: argument.name, text: $0) } }
        var (url, pattern) = ([UInt8](), pattern)
        url.reserveCapacity(128)
        pattern.withUTF8 { bytes in
            for segment in bytes.split(separator: UInt8(ascii: "/")) {
                url.append(UInt8(ascii: "/"))
                let name = segment.dropFirst().dropLast()
                guard segment.first == UInt8(ascii: "{"),
                    let index = unused.firstIndex(where: { $0.name.utf8.elementsEqual(name) })
                else {
                    url += UnsafeBufferPointer(rebasing: segment)
                    continue
                }
                url.append(escaping: unused.remove(at: index).text)
            }
        }
        if url.isEmpty { url.append(UInt8(ascii: "/")) }
        for (index, argument) in unused.enumerated() {
            url.append(UInt8(ascii: index == 0 ? "?" : "&"))
            url.append(escaping: argument.name)
            url.append(UInt8(ascii: "="))
            url.append(escaping: argument.text)
        }
        return String(decoding: url, as: UTF8.self)
    }

    public func filled(with arguments: Argument...) -> String { filled(with: arguments) }
}

extension [UInt8] {
    fileprivate mutating func append(escaping text: String) {
        var text = text
        text.withUTF8 { bytes in
            if bytes.allSatisfy(\.isUnreserved) { return append(contentsOf: bytes) }
            for byte in bytes {
                if byte.isUnreserved {
                    append(byte)
                } else {
                    self += ((byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)).utf8
                }
            }
        }
    }
}

extension UInt8 {
    fileprivate var isUnreserved: Bool {
        switch Unicode.Scalar(self) {
        case "a"..."z", "0"..."9", "A"..."Z", "-", ".", "_", "~", ",": true
        default: false
        }
    }
}
