import TrigpointAPI
import TrigpointCommon

/// The errors and warnings from reading a file. Its memory use does not grow with the file.
struct ImportWarnings: Sendable {
    private static let (maxBadRows, maxValuesPerTarget) = (1000, 50)

    private(set) var badRows: [String] = []
    private(set) var badRowCount = 0
    private(set) var undatedCount = 0
    /// The statuses and choices that the project lacks, by target and by value.
    private var mapped: [String: [String: ImportValue]] = [:]
    /// The number of rows with further such values, by target.
    private var unlistedCounts: [String: Int] = [:]
    /// The number of values that do not fit their field, by the field's title.
    private var invalidValueCounts: [String: Int] = [:]
    private var unusableCleanUpDates = 0
    /// The rows with a cell that seems to hold further rows: how many, and the first one's number.
    private var runOns = (count: 0, first: Int.max)

    mutating func noteBadRow(_ message: String) {
        badRowCount += 1
        if badRows.count < Self.maxBadRows { badRows.append(message) }
    }

    mutating func note(_ value: String, of target: String, becoming result: String?, count: Int = 1) {
        if mapped[target]?[value] != nil
            || mapped[target]?.count ?? 0 < Self.maxValuesPerTarget && value.utf8.count <= 200
        {
            mapped[target, default: [:]][
                value, default: ImportValue(target: target, value: value, count: 0, becomes: result)
            ].count += count
        } else {
            unlistedCounts[target, default: 0] += count
        }
    }

    mutating func noteUndatedRow() { undatedCount += 1 }

    mutating func noteRunOnCell(inRow number: Int) { runOns = (runOns.count + 1, min(runOns.first, number)) }

    mutating func noteUnusableCleanUpDate() { unusableCleanUpDates += 1 }

    mutating func noteInvalidValue(in field: String) { invalidValueCounts[field, default: 0] += 1 }

    /// Merges in the warnings from later rows of the file.
    mutating func append(_ later: ImportWarnings) {
        badRows += later.badRows.prefix(Self.maxBadRows - badRows.count)
        badRowCount += later.badRowCount
        for value in later.values { note(value.value, of: value.target, becoming: value.becomes, count: value.count) }
        unlistedCounts.merge(later.unlistedCounts, uniquingKeysWith: +)
        invalidValueCounts.merge(later.invalidValueCounts, uniquingKeysWith: +)
        runOns = (runOns.count + later.runOns.count, min(runOns.first, later.runOns.first))
        undatedCount += later.undatedCount
        unusableCleanUpDates += later.unusableCleanUpDates
    }

    /// The statuses, and then each field's choices, with the most frequent first.
    var values: [ImportValue] {
        mapped.values.flatMap(\.values).sorted { ($1.target, $1.count, $0.value) < ($0.target, $0.count, $1.value) }
    }

    func warnings(firstStatus: String) -> [String] {
        let unknown = values.filter { $0.target == ValueMap.statusTarget && $0.becomes == nil }
        let counted = [
            (
                runOns.count,
                "a cell seems to hold further rows. Look for a stray quotation mark on line \(runOns.first)"
            ),
            (
                unknown.reduce(0) { $0 + $1.count },
                "the status has no counterpart, such as \((unknown.first?.value ?? "").quoted). It is kept as a field, and the report is \(firstStatus)"
            ),
            (
                undatedCount,
                "there is no date. Unless its photo has one, such a report is counted apart, and trends leave it out"
            ),
            (
                unusableCleanUpDates,
                "the clean-up date cannot be read, or is before the report. It is only kept as a field"
            ),
        ]
        let unlisted = unlistedCounts.sorted { $0.key < $1.key }.map {
            ($1, "\($0) has further values, which are not listed")
        }
        let invalid = invalidValueCounts.sorted { $0.key < $1.key }.map {
            ($1, "the value does not fit the field \($0.quoted). It is kept as text")
        }
        return (counted + unlisted + invalid).filter { $0.0 > 0 }.map { "In \($0.counting("row")), \($1)." }
    }
}
