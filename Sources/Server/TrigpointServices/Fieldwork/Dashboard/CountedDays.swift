import Database
import Foundation
import TrigpointAPI
import TrigpointCommon

/// The days that figures are counted in.
struct CountedDays {
    static let parts: Set<ReportBlock.Part> = [.flag(.dated), .time(.created), .time(.cleaned)]

    let zone: TimeZone
    /// Whether any day counts, and so also reports with no date.
    let isUnlimited: Bool
    private let start, end: Int64

    init(_ filter: ReportFilter, in zone: TimeZone) {
        (self.zone, isUnlimited) = (zone, filter.from == nil && filter.to == nil)
        start = filter.from.map { zone.span(of: $0).lowerBound.milliseconds } ?? ReportBlock.noTime + 1
        end = filter.to.map { zone.span(of: $0).upperBound.milliseconds } ?? .max
    }

    /// Returns the rows that have a date, those of them that were made in these days, and those cleaned in them.
    func rows(of matches: ReportScan.Matches) -> (dated: RowSet, made: RowSet, cleaned: RowSet) {
        let (block, dated) = (matches.block, matches.block.rows(meeting: .flag(.dated), among: matches.rows))
        let (madeAt, cleanedAt) = (block.times[.created] ?? [], block.times[.cleaned] ?? [])
        var (made, cleaned) = (dated, matches.rows)
        if !isUnlimited { made.keep { start <= madeAt[$0] && madeAt[$0] < end } }
        cleaned.keep { start <= cleanedAt[$0] && cleanedAt[$0] < end }
        return (dated, made, cleaned)
    }

    /// A condition on `kept_figures`.
    var keptDays: SQL {
        guard !isUnlimited else { return "TRUE" }
        var days = LocalDays(in: zone)
        let first = start == ReportBlock.noTime + 1 ? KeptFigures.noDay + 1 : days.day(of: start)
        return "day >= \(first) AND day <= \(end == .max ? .max : days.day(of: end - 1))"
    }
}
