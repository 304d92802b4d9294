import TrigpointCommon

/// The errors and warnings from reading a file. Its memory use does not grow with the file.
struct ImportWarnings: Sendable {
    private static let (maxBadRows, maxStatuses) = (1000, 5)

    private(set) var badRows: [String] = []
    private(set) var badRowCount = 0
    /// An example value for each column.
    private(set) var examples: [String] = []
    private var unknownStatuses: (count: Int, words: Set<String>) = (0, [])
    /// The number of values that do not fit their field, by the field's title.
    private var invalidValueCounts: [String: Int] = [:]
    private var undatedCount = 0

    mutating func noteBadRow(_ message: String) {
        badRowCount += 1
        if badRows.count < Self.maxBadRows { badRows.append(message) }
    }

    mutating func noteExamples(_ cells: [String]) {
        examples += repeatElement("", count: max(cells.count - examples.count, 0))
        for (index, cell) in cells.enumerated() where examples[index].isEmpty && !cell.isEmpty {
            examples[index] = cell.asLine(maxLength: 60)
        }
    }

    mutating func noteUnknownStatus(_ word: String) {
        unknownStatuses.count += 1
        if unknownStatuses.words.count < Self.maxStatuses { unknownStatuses.words.insert(word) }
    }

    mutating func noteUndatedRow() { undatedCount += 1 }

    mutating func noteInvalidValue(in field: String) { invalidValueCounts[field, default: 0] += 1 }

    /// Merges in the warnings from later rows of the file.
    mutating func append(_ later: ImportWarnings) {
        badRows += later.badRows.prefix(Self.maxBadRows - badRows.count)
        badRowCount += later.badRowCount
        noteExamples(later.examples)
        unknownStatuses.count += later.unknownStatuses.count
        unknownStatuses.words.formUnion(
            later.unknownStatuses.words.sorted().prefix(Self.maxStatuses - unknownStatuses.words.count))
        invalidValueCounts.merge(later.invalidValueCounts, uniquingKeysWith: +)
        undatedCount += later.undatedCount
    }

    func warnings(firstStatus: String) -> [String] {
        let words = unknownStatuses.words.sorted().map(\.quoted).joined(separator: ", ")
        let statuses = """
            A status that the project does not know is kept as a field, and the report is \(firstStatus): \
            \(unknownStatuses.count.counting("row")), such as \(words).
            """
        let undated = "A row without a date counts as reported today: \(undatedCount.counting("row"))."
        return (unknownStatuses.count > 0 ? [statuses] : []) + (undatedCount > 0 ? [undated] : [])
            + invalidValueCounts.sorted { $0.key < $1.key }.map {
                "A value that does not fit the field \($0.quoted) is kept as text: \($1.counting("row"))."
            }
    }
}
