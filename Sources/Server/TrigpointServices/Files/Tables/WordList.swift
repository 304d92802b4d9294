import TrigpointAPI
import TrigpointCommon

/// A set of words, compared without case and accents. `*datum` also matches compounds that end so, and `erledig*` words
/// that begin so.
package struct WordList: Sendable, ExpressibleByStringLiteral {
    private var whole = Set<String>()
    private var (prefixes, suffixes) = ([String](), [String]())

    package init(stringLiteral words: String) {
        for word in words.searchKey.split(separator: " ") {
            if word.hasSuffix("*") {
                prefixes.append(String(word.dropLast()))
            } else if word.hasPrefix("*") {
                suffixes.append(String(word.dropFirst()))
            } else {
                whole.insert(String(word))
            }
        }
    }

    package func contains(_ word: String) -> Bool {
        whole.contains(word) || prefixes.contains(where: word.hasPrefix) || suffixes.contains(where: word.hasSuffix)
    }
}

extension String {
    /// The words of a heading or a status, as a `WordList` has them: `created` and `date` for `CreatedDate`.
    package var plainWords: [String] {
        var (spaced, previous) = ("", Character(" "))
        for character in prefix(200) {
            let startsWord =
                character.isUppercase && previous.isLowercase || character.isNumber != previous.isNumber
            if startsWord { spaced.append(" ") }
            spaced.append(character.isLetter || character.isNumber ? character : " ")
            previous = character
        }
        return spaced.searchKey.split(separator: " ").map(String.init)
    }

    /// Whether this is what the first cell of a row of totals says.
    package var isLabelOfTotals: Bool {
        utf8.count <= 16
            && ["total", "totals", "grandtotal", "sum", "average", "summe", "gesamt", "totaal"].contains(
                lowercased().filter(\.isLetter))
    }

    /// The text without the spaces and invisible marks that a pasted number, date or name may have around it.
    package var asBareCell: String {
        isTidyASCII
            ? self : String(unicodeScalars.filter { $0.properties.generalCategory != .format }).asLine(maxLength: .max)
    }
}
