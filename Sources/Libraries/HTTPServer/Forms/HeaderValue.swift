import Foundation

/// A header's value with its parameters, such as `form-data; name=photo; filename="gate.jpg"`.
struct HeaderValue {
    /// What precedes the parameters, in lower case.
    let token: String
    /// The parameters by lowercase name. Of two with one name, the first counts.
    private(set) var parameters: [String: String] = [:]

    init(_ text: String) {
        var rest = text.unicodeScalars[...]
        token = Self.take(from: &rest, upTo: ";").lowercased()
        while rest.popFirst() != nil {
            let name = Self.take(from: &rest, upTo: "=;").lowercased()
            guard rest.first == "=" else { continue }
            rest = rest.dropFirst().drop { $0 == " " }
            let quoted = Self.takeQuoted(from: &rest)
            let plain = Self.take(from: &rest, upTo: ";")
            if parameters[name] == nil { parameters[name] = quoted ?? plain }
        }
    }

    /// The file's name. RFC 8187's `filename*` comes first, because .NET puts a name outside ASCII there.
    var fileName: String? {
        let parts = parameters["filename*"]?.split(separator: "'", maxSplits: 2, omittingEmptySubsequences: false)
        let extended = parts?.count == 3 ? parts?[2].removingPercentEncoding : nil
        return extended ?? parameters["filename"]
    }

    private static func take(from rest: inout Substring.UnicodeScalarView, upTo ends: String) -> String {
        let taken = rest.prefix { !ends.unicodeScalars.contains($0) }
        rest = rest[taken.endIndex...]
        return String(taken).trimmingCharacters(in: .whitespaces)
    }

    /// Takes a quoted string, if one follows. Browsers do not escape a backslash, so it escapes only an inner quote.
    private static func takeQuoted(from rest: inout Substring.UnicodeScalarView) -> String? {
        guard rest.first == "\"" else { return nil }
        rest.removeFirst()
        var value = String.UnicodeScalarView()
        while let scalar = rest.popFirst() {
            if scalar == "\"" {
                guard value.last == "\\", let next = rest.first, next != ";" else { break }
                value.removeLast()
            }
            value.append(scalar)
        }
        return String(value)
    }
}
