import Formats
import Foundation
import TrigpointAPI

extension Decodable {
    /// Decodes what a client sent, or throws a problem that names the field at fault.
    package init(json bytes: [UInt8], limits: Limits) throws {
        guard !isJSONNested(bytes, deeperThan: limits.maxJSONDepth) else {
            throw Problem.jsonTooDeep(limit: limits.maxJSONDepth)
        }
        // The decoder also accepts UTF-16 and UTF-32, in which the depth check above could be misled.
        guard !bytes.contains(0), String(validating: bytes, as: UTF8.self) != nil else {
            throw Problem.malformed("JSON must be encoded as UTF-8.")
        }
        do {
            self = try JSONDecoder().decode(Self.self, from: Data(bytes))
        } catch let error as DecodingError {
            throw Problem(error)
        }
    }
}

extension Problem {
    fileprivate init(_ error: DecodingError) {
        let (path, complaint): ([any CodingKey], String) =
            switch error {
            case .keyNotFound(let key, let context): (context.codingPath + [key], ValidationError.required.description)
            case .valueNotFound(_, let context): (context.codingPath, "must not be null")
            case .typeMismatch(let type, let context): (context.codingPath, "must be \(Self.expectation(of: type))")
            case .dataCorrupted(let context): (context.codingPath, context.debugDescription)
            @unknown default: ([], "")
            }
        if path.isEmpty {
            self = .malformed("The body must be a JSON object. \(Self.syntaxError(in: error) ?? "")")
        } else {
            let field = path.map { $0.intValue.map(String.init) ?? $0.stringValue }.joined(separator: ".")
            self = if case .keyNotFound = error { .invalid(field, .required) } else { .invalid(field, complaint) }
        }
    }

    private static func expectation(of type: Any.Type) -> String {
        (type as? any ParameterValue.Type)?.expectation ?? (type == [Any].self ? "a list" : "an object")
    }

    private static func syntaxError(in error: DecodingError) -> String? {
        guard case .dataCorrupted(let context) = error, let cause = context.underlyingError else { return nil }
        return (cause as NSError).userInfo[NSDebugDescriptionErrorKey] as? String
    }
}
