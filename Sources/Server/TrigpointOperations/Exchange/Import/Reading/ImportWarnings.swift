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

    mutating func noteUnusableCleanUpDate() { unusableCleanUpDates += 1 }

    mutating func noteInvalidValue(in field: String) { invalidValueCounts[field, default: 0] += 1 }

    /// Merges in the warnings from later rows of the file.
    mutating func append(_ later: ImportWarnings) {
        badRows += later.badRows.prefix(Self.maxBadRows - badRows.count)
        badRowCount += later.badRowCount
        for value in later.values { note(value.value, of: value.target, becoming: value.becomes, count: value.count) }
        unlistedCounts.merge(later.unlistedCounts, uniquingKeysWith: +)
        invalidValueCounts.merge(later.invalidValueCounts, uniquingKeysWith: +)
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
                unknown.reduce(0) { $0 + $1.count },
                "A status with no counterpart, such as \((unknown.first?.value ?? "").quoted), is kept as a field, and the report is \(firstStatus)"
            ),
            (
                undatedCount,
                "A row with no date gives a report with none, unless its photo has one. Trends leave it out"
            ),
            (
                unusableCleanUpDates,
                "A clean-up date that cannot be read, or is before the report, is only kept as a field"
            ),
        ]
        let unlisted = unlistedCounts.sorted { $0.key < $1.key }.map { ($1, "Further values of \($0) are not listed") }
        let invalid = invalidValueCounts.sorted { $0.key < $1.key }.map {
            ($1, "A value that does not fit the field \($0.quoted) is kept as text")
        }
        return (counted + unlisted + invalid).filter { $0.0 > 0 }.map { "\($1): \($0.counting("row"))." }
    }
}
