import Database
import TrigpointAPI

/// A test of a report, which runs both as SQL and on a cached `ReportBlock`. Rules of visibility and filters are
/// written once, in this form, so that maps, counts and lists cannot differ.
package enum ReportCondition: Sendable {
    case all([ReportCondition])
    case any([ReportCondition])
    indirect case not(ReportCondition)
    case flag(ReportFlag)
    case oneOf(ReportColumn, [DatabaseValue])
    /// Both ends are inclusive, and nil leaves an end open.
    case between(ReportColumn, DatabaseValue?, DatabaseValue?)
    /// The word must have no space.
    case contains(ReportColumn, word: String)
    case received(from: Timestamp?, to: Timestamp?)

    static let always = all([])
    static let never = any([])

    static func equals(_ column: ReportColumn, _ value: (some DatabaseValueConvertible)?) -> Self {
        value.map { .oneOf(column, [$0.databaseValue]) } ?? .never
    }

    package static func hasStatus(_ statuses: [String]) -> Self { .oneOf(.status, statuses.map(\.databaseValue)) }

    /// The condition on `reports`.
    package var sql: SQL {
        switch self {
        case .all(let parts): .all(parts.map(\.sql))
        case .any(let parts): .any(parts.map(\.sql))
        case .not(let condition): "NOT COALESCE(\(condition), FALSE)"
        case .flag(let flag): flag.sql
        case .oneOf(let column, let values):
            column.test { values.count == 1 ? "\($0) = \(values[0])" : "\($0) IN \(list: values)" }
        case .between(let column, let least, let most): column.test { .range(of: $0, from: least, to: most) }
        case .contains(let column, let word): column.test { .column($0, contains: word) }
        case .received(let from, let to):
            .range(of: "reports.created_at", from: from?.databaseValue, to: to?.databaseValue)
        }
    }
}

/// A fact that is true or false of each report, whoever asks.
package enum ReportFlag: Sendable {
    case notDeleted
    /// Neither hidden by moderation nor "after" photos.
    case unhidden
    case notAfterPhotos
    case released
    case dated
    case answersNoTask
    case located
    case unlocated

    var sql: SQL {
        switch self {
        case .notDeleted: "reports.deleted_at IS NULL"
        case .unhidden: "(\(SQL.isUnhiddenReport))"
        case .notAfterPhotos: "reports.kind = \(ReportKind.report)"
        case .released: "reports.awaits_release = \(false)"
        case .dated: "NOT \(SQL.isUndatedReport)"
        case .answersNoTask: "reports.task_key IS NULL"
        case .located: "reports.cell IS NOT NULL"
        case .unlocated: "reports.cell IS NULL"
        }
    }
}

extension SQL {
    package mutating func appendInterpolation(_ condition: ReportCondition) { appendInterpolation(condition.sql) }

    static func range(of column: SQL, from least: DatabaseValue?, to most: DatabaseValue?) -> SQL {
        let ends: [SQL?] = [least.map { "\(column) >= \($0)" }, most.map { "\(column) <= \($0)" }]
        return .all(ends.compactMap(\.self))
    }
}
