import Foundation
import TrigpointAPI

extension String {
    /// The text normalized for search: without case and accents, and with single spaces.
    ///
    /// Keys are stored. If this changes, a migration must put every report into `reports_to_index`.
    package var searchKey: String {
        if isTidyASCII { return ignoringCaseAndSpacing }
        let isASCII = utf8.allSatisfy { $0 < 0x80 }
        let folded =
            isASCII
            ? lowercased()
            : precomposedStringWithCompatibilityMapping.folding(
                options: [.caseInsensitive, .diacriticInsensitive], locale: nil)
        var key = UnicodeScalarView()
        for word in folded.unicodeScalars.split(whereSeparator: \.isSpace) {
            if !key.isEmpty { key.append(" ") }
            for scalar in word { if let plain = scalar.withoutDiacritics { key.append(plain) } }
        }
        return String(key)
    }
}

extension Unicode.Scalar {
    fileprivate var isSpace: Bool { !(0x21..<0x7F).contains(value) && properties.isWhitespace }

    /// The scalar without the diacritics that Foundation's folding keeps: strokes through letters, and the vowel marks
    /// of Hebrew and Arabic. Nil if the scalar is itself a mark.
    fileprivate var withoutDiacritics: Unicode.Scalar? {
        switch self {
        case "đ": "d"
        case "ħ": "h"
        case "ı": "i"
        case "ł": "l"
        case "ø": "o"
        case "\u{300}"..."\u{36F}", "\u{591}"..."\u{5BD}", "\u{5C1}"..."\u{5C2}", "\u{64B}"..."\u{65F}": nil
        default: self
        }
    }
}
