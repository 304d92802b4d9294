import TrigpointAPI

/// About four thousand reports that lie near each other, as columns in memory. Only the columns that a question has
/// needed are there.
struct ReportBlock: Sendable {
    enum Part: Hashable, Sendable {
        case flag(ReportFlag)
        case values(ReportColumn)
        case words(ReportColumn)
        case time(Time)
        case positions(roundedTo: Int)
    }

    enum Time: Sendable {
        /// In milliseconds, or `noTime`.
        case created, cleaned
        /// A number that sorts as `ReportOrder.asTaken` does.
        case taken
    }

    static let noTime = Int64.min

    let exact: ReportPositions
    var rounded: [Int: ReportPositions] = [:]
    var flags: [ReportFlag: RowSet] = [:]
    var columns: [Part: SortedValues] = [:]
    var times: [Time: [Int64]] = [:]
    var parts: Set<Part> = []

    var rowCount: Int { exact.points.count }

    var byteCount: Int {
        let fixed = (1 + rounded.count) * MemoryLayout<ReportPositions.Point>.stride + 8 * times.count
        return 256 * (2 + parts.count) + rowCount * fixed + flags.values.reduce(0) { $0 + $1.byteCount }
            + columns.values.reduce(0) { $0 + $1.byteCount }
    }

    func positions(roundedTo metres: Int?) -> ReportPositions? { metres.map { rounded[$0] } ?? exact }

    /// Returns those of `candidates` that meet the condition. The block must have the condition's `parts`.
    func rows(meeting condition: ReportCondition, among candidates: RowSet) -> RowSet {
        var found = RowSet(noneOf: rowCount)
        switch condition {
        case .all(let parts):
            return parts.reduce(candidates) { $0.isEmpty ? $0 : rows(meeting: $1, among: $0) }
        case .any(let parts):
            var undecided = candidates
            for part in parts where !undecided.isEmpty {
                found.formUnion(rows(meeting: part, among: undecided))
                undecided.subtract(found)
            }
        case .not(let condition):
            found = candidates
            found.subtract(rows(meeting: condition, among: candidates))
        case .flag(let flag): found = flags[flag] ?? found
        case .oneOf(let column, let values):
            for value in values { found.insert(columns[.values(column)]?.rows(from: value, to: value) ?? []) }
        case .between(let column, let least, let most):
            found.insert(columns[.values(column)]?.rows(from: least, to: most) ?? [])
        case .contains(let column, let word):
            columns[.words(column)]?.forRows(containing: word) { found.insert($0) }
        case .received(let from, let to):
            guard let created = times[.created] else { break }
            let (least, most) = (from?.milliseconds ?? .min, to?.milliseconds ?? .max)
            found = candidates
            found.keep { least <= created[$0] && created[$0] <= most }
        }
        found.formIntersection(candidates)
        return found
    }
}

extension ReportCondition {
    /// What a block needs to test this condition.
    var parts: Set<ReportBlock.Part> {
        switch self {
        case .all(let conditions), .any(let conditions): conditions.reduce([]) { $0.union($1.parts) }
        case .not(let condition): condition.parts
        case .flag(let flag): [.flag(flag)]
        case .oneOf(let column, _), .between(let column, _, _): [.values(column)]
        case .contains(let column, _): [.words(column)]
        case .received: [.time(.created)]
        }
    }
}
