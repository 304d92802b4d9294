import Foundation
import TrigpointAPI

extension String {
    /// Returns the trimmed text. Throws unless it is one line of at most `maxLength` characters.
    package func validLine(_ field: String, maxLength: Int, required: Bool = false) throws(Problem) -> String {
        let text = try validText(field, maxLength: maxLength)
        guard !text.unicodeScalars.contains("\n") else { throw .invalid(field, "must be on one line") }
        guard !required || !text.isEmpty else { throw .invalid(field, .required) }
        return text
    }

    /// Returns the trimmed text with Unix line ends. Throws if it has more than `maxLength` characters.
    package func validText(_ field: String, maxLength: Int) throws(Problem) -> String {
        let text = replacingOccurrences(of: "\r\n", with: "\n").replacingOccurrences(of: "\r", with: "\n")
            .trimmingCharacters(in: .whitespacesAndNewlines)
        do { return try text.checked(maxLength: maxLength) } catch { throw .invalid(field, error) }
    }

    /// Returns the text on one line, truncated to `maxLength`. For text from a file, which is cleaned up, not rejected.
    package func asLine(maxLength: Int) -> String {
        if utf8.count <= maxLength, isTidyASCII { return self }
        var (line, count, followsGap) = (UnicodeScalarView(), 0, false)
        for scalar in unicodeScalars {
            guard count < maxLength else { break }
            if scalar.isControl || scalar.properties.isWhitespace {
                followsGap = count > 0
                continue
            }
            if followsGap { line.append(" ") }
            count += followsGap ? 2 : 1
            followsGap = false
            if count <= maxLength { line.append(scalar) }
        }
        return String(line)
    }

    package var nonEmpty: String? { isEmpty ? nil : self }

    package var withoutControlCharacters: String {
        isTidyASCII ? self : String(unicodeScalars.filter { !$0.isControl })
    }

    /// The text normalized for comparing names: `Ada` and `ａｄａ` have the same key.
    package var comparisonKey: String { precomposedStringWithCompatibilityMapping.lowercased() }

    /// The text truncated to 80 characters, so that it fits in an error message.
    var excerpt: String {
        String(withoutControlCharacters.unicodeScalars.prefix(80)) + (unicodeScalars.count > 80 ? "…" : "")
    }

    /// The excerpt in quotation marks.
    package var quoted: String { "“\(excerpt)”" }

    package var isPrintableASCII: Bool { utf8.allSatisfy { 0x20 <= $0 && $0 <= 0x7E } }

    /// The lines that are not empty. The text is split by bytes, which is many times faster on a long list.
    package var nonEmptyLines: [String] {
        utf8.split { $0 == UInt8(ascii: "\n") || $0 == UInt8(ascii: "\r") }.map { String(Substring($0)) }
    }

    package var withUnixLineEnds: String { replacing("\r\n", with: "\n") }
}

extension Unicode.Scalar {
    /// Whether this is a visible letter, digit or accent.
    /// Validation checks scalars, because one `Character` can hide an `@` behind a letter.
    package var isPartOfWord: Bool { startsWord || isMark && !properties.isDefaultIgnorableCodePoint }

    package var startsWord: Bool {
        (properties.isAlphabetic || properties.numericType != nil) && !isMark && !properties.isDefaultIgnorableCodePoint
    }

    package func isOne(of choices: String) -> Bool { choices.unicodeScalars.contains(self) }

    private var isMark: Bool { [.nonspacingMark, .spacingMark].contains(properties.generalCategory) }
}

extension Coordinate {
    /// Validates a latitude and a longitude from a request. Returns nil when neither is given.
    package init?(givenLatitude latitude: Double?, longitude: Double?) throws(Problem) {
        if latitude == nil, longitude == nil { return nil }
        guard let latitude else { throw .invalid("latitude", "is required with a longitude") }
        guard let longitude else { throw .invalid("longitude", "is required with a latitude") }
        guard Coordinate.latitudes.contains(latitude) else { throw .invalid("latitude", .mustBe(from: -90, upTo: 90)) }
        guard let position = Coordinate(latitude: latitude, longitude: longitude) else {
            throw .invalid("longitude", .mustBe(from: -180, upTo: 180))
        }
        self = position
    }
}
