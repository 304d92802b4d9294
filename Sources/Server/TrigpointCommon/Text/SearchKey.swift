import Foundation
import TrigpointAPI

extension String {
    /// The form in which text is searched: without case and accents, and with single spaces.
    ///
    /// It is stored. After a change, a migration must put every report into `reports_to_index`.
    package var searchKey: String {
        if isTidyASCII { return spellingKey }
        let isASCII = utf8.allSatisfy { $0 < 0x80 }
        let folded =
            isASCII
            ? lowercased()
            : precomposedStringWithCompatibilityMapping.folding(
                options: [.caseInsensitive, .diacriticInsensitive], locale: nil)
        var key = UnicodeScalarView()
        for word in folded.unicodeScalars.split(whereSeparator: \.isSpace) {
            if !key.isEmpty { key.append(" ") }
            for scalar in word { if let plain = scalar.unadorned { key.append(plain) } }
        }
        return String(key)
    }
}

extension Unicode.Scalar {
    fileprivate var isSpace: Bool { !(0x21..<0x7F).contains(value) && properties.isWhitespace }

    /// Foundation leaves strokes through letters, and the vowel marks of Hebrew and Arabic.
    fileprivate var unadorned: Unicode.Scalar? {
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
