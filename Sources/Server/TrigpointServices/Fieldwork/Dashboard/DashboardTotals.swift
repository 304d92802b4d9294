import Foundation
import TrigpointAPI

/// Accumulates a dashboard's totals, one block of reports at a time.
struct DashboardTotals {
    /// Counts reports by name. Nil stands for "other", which includes any names beyond the limits.
    private struct Breakdown {
        private static let (maxNames, maxShown) = (10_000, 12)
        private var counts: [String?: (all: Int, open: Int)] = [:]

        mutating func add(_ name: String?, all: Int, open: Int) {
            guard all > 0 else { return }
            let name = counts.count < Self.maxNames || counts[name] != nil ? name : nil
            let old = counts[name] ?? (0, 0)
            counts[name] = (old.all + all, old.open + open)
        }

        /// Counts the rows by their value in a column, in which each has at most one.
        mutating func add(_ rows: RowSet, open: RowSet, by column: SortedValues?) {
            var unnamed = (all: rows.count, open: open.count)
            column?.forEachText { name, named in
                var (allCount, openCount) = (0, 0)
                for row in named {
                    allCount += rows.contains(Int(row)) ? 1 : 0
                    openCount += open.contains(Int(row)) ? 1 : 0
                }
                add(name, all: allCount, open: openCount)
                unnamed = (unnamed.all - allCount, unnamed.open - openCount)
            }
            add(nil, all: unnamed.all, open: unnamed.open)
        }

        var largest: [DashboardShare] {
            let all = counts.map { DashboardShare(name: $0, count: $1.all, openCount: $1.open) }
            let named = all.filter { $0.name != nil }.sorted { ($1.count, $0.name ?? "") < ($0.count, $1.name ?? "") }
            let rest = named.dropFirst(Self.maxShown) + all.filter { $0.name == nil }
            let other = DashboardShare(
                name: nil, count: rest.reduce(0) { $0 + $1.count }, openCount: rest.reduce(0) { $0 + $1.openCount })
            return named.prefix(Self.maxShown) + (rest.isEmpty ? [] : [other])
        }
    }

    private let isOpen: ReportCondition
    private let kind: ReportBlock.Part?
    private let locator: AreaLocator
    private var localDays: LocalDays
    private var (count, openCount, undatedCount) = (0, 0, 0)
    /// The counts for each local day, keyed by days since 1970.
    private var (reportedByDay, cleanedByDay) = (Histogram(), Histogram())
    /// The number of reports for each time to clean, in minutes.
    private var minutesToClean = Histogram(slotBits: 16)
    private var (kinds, areas) = (Breakdown(), Breakdown())

    init(of project: ProjectRecord, kindField: String?, areas: AreaLocator) {
        (isOpen, locator, localDays) = (project.openReports, areas, LocalDays(in: project.zone))
        kind = kindField.map { .values(.firstValue(field: $0)) }
    }

    /// What `add` needs of each block.
    var parts: Set<ReportBlock.Part> {
        let optional = [kind, locator.isEmpty ? .values(.town) : nil].compactMap(\.self)
        return isOpen.parts.union([.flag(.dated), .time(.created), .time(.cleaned)] + optional)
    }

    mutating func add(_ matches: ReportScan.Matches) throws {
        let (block, rows) = (matches.block, matches.rows)
        let (open, dated) = (block.rows(meeting: isOpen, among: rows), block.rows(meeting: .flag(.dated), among: rows))
        (count, openCount, undatedCount) = (
            count + rows.count, openCount + open.count, undatedCount + rows.count - dated.count
        )

        kinds.add(rows, open: open, by: kind.flatMap { block.columns[$0] })
        if locator.isEmpty {
            areas.add(rows, open: open, by: block.columns[.values(.town)])
        } else {
            try rows.each { row in
                areas.add(
                    try matches.points[row].position.flatMap(locator.name), all: 1, open: open.contains(row) ? 1 : 0)
            }
        }

        guard let created = block.times[.created], let cleaned = block.times[.cleaned] else { return }
        var wereCleaned = dated
        wereCleaned.keep { cleaned[$0] != ReportBlock.noTime }
        dated.each { reportedByDay.add(localDays.day(of: created[$0])) }
        wereCleaned.each { row in
            cleanedByDay.add(localDays.day(of: cleaned[row]))
            minutesToClean.add(max(cleaned[row] - created[row] + 30_000, 0) / 60_000)
        }
    }

    func dashboard(kindField: String?) -> Dashboard {
        let (reported, cleaned) = (reportedByDay.counts, cleanedByDay.counts)
        let days = Array(reported.keys) + cleaned.keys
        let (first, last) = (days.min() ?? 0, days.max() ?? -1)
        let units: [(maxDays: Int64, name: String)] = [(45, "day"), (400, "week"), (2200, "month")]
        let unit: String = units.first(where: { last - first < $0.maxDays })?.name ?? "year"
        var periods: [DashboardPeriod] = []
        for number in stride(from: first, through: last, by: 1) {
            let start = Self.start(of: unit, holding: number)
            if periods.last?.start != start { periods.append(DashboardPeriod(start: start, reported: 0, cleaned: 0)) }
            periods[periods.count - 1].reported += reported[number] ?? 0
            periods[periods.count - 1].cleaned += cleaned[number] ?? 0
        }
        return Dashboard(
            count: count, openCount: openCount, cleanedCount: count - openCount, undatedCount: undatedCount,
            medianHoursToClean: medianMinutesToClean.map { $0 / 60 },
            periodUnit: unit, periods: periods, kindField: kindField, kinds: kinds.largest, areas: areas.largest)
    }

    private var medianMinutesToClean: Double? {
        let ordered = minutesToClean.counts.sorted { $0.key < $1.key }
        let total = ordered.reduce(0) { $0 + $1.value }
        let middles = [(total - 1) / 2, total / 2].compactMap { rank in
            var cumulativeCount = 0
            return ordered.first {
                cumulativeCount += $0.value
                return cumulativeCount > rank
            }
        }
        return middles.isEmpty ? nil : middles.reduce(0) { $0 + Double($1.key) } / 2
    }

    /// Returns the first day of the period that contains a day. Weeks begin on Monday, and day 0 was a Thursday.
    private static func start(of unit: String, holding number: Int64) -> CalendarDate {
        let first = unit == "week" ? number - ((number + 3) % 7 + 7) % 7 : number
        let date = LocalTime(Timestamp(milliseconds: first * LocalDays.length), at: .utc).date
        guard unit == "month" || unit == "year" else { return date }
        return CalendarDate(year: date.year, month: unit == "year" ? 1 : date.month, day: 1) ?? date
    }
}
