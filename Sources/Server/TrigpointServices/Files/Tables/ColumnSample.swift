import Formats
import TrigpointCommon

/// A column's heading with its first values, from which its meaning is recognised.
package struct ColumnSample: Sendable {
    /// How many title rows may stand above the headings.
    package static let maxTitleRows = 50
    private static let maxValues = 40
    /// A longer heading is cut, because it is compared with many words and repeated in the message for each bad row.
    private static let maxHeadingLength = 1000

    package let heading: String
    /// The heading's words, without a unit or a remark in brackets.
    package let words: [String]
    /// The first values that are not empty.
    package let values: [String]

    /// Makes a sample for each heading.
    package static func columns(headed headings: [String], rows: some Collection<[String]>) -> [ColumnSample] {
        headings.enumerated().map { index, whole in
            let heading = String(whole.unicodeScalars.prefix(maxHeadingLength))
            var values: [String] = []
            for row in rows where index < row.count && !row[index].isEmpty {
                if let value = String(row[index].unicodeScalars.prefix(400)).asBareCell.nonEmpty {
                    values.append(value)
                }
                if values.count == maxValues { break }
            }
            let words = String(heading.prefix { $0 != "(" && $0 != "[" }).plainWords
            return ColumnSample(heading: heading, words: words.isEmpty ? heading.plainWords : words, values: values)
        }
    }

    /// Returns which of the first rows holds the headings: the first that `isHeader` accepts or, failing that, the
    /// first with the most cells of text. Nil if there are no rows.
    package static func headerIndex(in rows: [TableRow], isHeader: ([ColumnSample]) -> Bool) -> Int? {
        let candidates = rows.prefix(maxTitleRows)
        let accepted = candidates.firstIndex { isHeader(columns(headed: $0.cells, rows: [])) }
        let counts = candidates.lazy.map { $0.cells.count { $0.prefix(100).contains(where: \.isLetter) } }
        return accepted ?? counts.max().flatMap { Array(counts).firstIndex(of: $0) }
    }

    package func mentions(_ list: WordList) -> Bool { words.contains(where: list.contains) }

    /// Whether the heading has a word of `list`, and otherwise only numbers and words of `others`.
    package func says(_ list: WordList, beside others: WordList = "") -> Bool {
        mentions(list) && words.allSatisfy { list.contains($0) || others.contains($0) || Int($0) != nil }
    }

    /// Whether the column has values, and more than half of them pass the test.
    package func holds(_ test: (String) -> Bool) -> Bool { values.count(where: test) * 2 > values.count }

    /// Whether the values do not speak against a meaning: there are none, or at least half pass the test.
    package func mayHold(_ test: (String) -> Bool) -> Bool { values.count(where: test) * 2 >= values.count }
}
