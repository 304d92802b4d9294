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
    private let days: CountedDays
    private let place: ReportColumn
    private var localDays: LocalDays
    private var (count, openCount, undatedCount, datedCleanUps) = (0, 0, 0, 0)
    /// The counts for each local day, keyed by days since 1970.
    private var (reportedByDay, cleanedByDay) = (Histogram(), Histogram())
    /// The number of reports for each time to clean, in minutes.
    private var minutesToClean = Histogram(slotBits: 16)
    private var (kinds, areas) = (Breakdown(), Breakdown())

    init(of project: ProjectRecord, _ days: CountedDays, kindField: String?, by place: ReportColumn) {
        (isOpen, self.days, self.place, localDays) = (project.openReports, days, place, LocalDays(in: days.zone))
        kind = kindField.map { .values(.firstValue(field: $0)) }
    }

    static func minutes(from made: Int64, to cleaned: Int64) -> Int64 { max(cleaned - made + 30_000, 0) / 60_000 }

    /// What `add` needs of each block.
    var parts: Set<ReportBlock.Part> {
        isOpen.parts.union(CountedDays.parts).union([kind, .values(place)].compactMap(\.self))
    }

    mutating func add(_ matches: ReportScan.Matches) {
        let (block, (dated, made, cleaned)) = (matches.block, days.rows(of: matches))
        let rows = days.isUnlimited ? matches.rows : made
        let open = block.rows(meeting: isOpen, among: rows)
        (count, openCount) = (count + rows.count, openCount + open.count)
        (undatedCount, datedCleanUps) = (undatedCount + rows.count - made.count, datedCleanUps + cleaned.count)
        kinds.add(rows, open: open, by: kind.flatMap { block.columns[$0] })
        areas.add(rows, open: open, by: block.columns[.values(place)])
        guard let madeAt = block.times[.created], let cleanedAt = block.times[.cleaned] else { return }
        made.each { reportedByDay.add(localDays.day(of: madeAt[$0])) }
        cleaned.each { row in
            cleanedByDay.add(localDays.day(of: cleanedAt[row]))
            if dated.contains(row) { minutesToClean.add(Self.minutes(from: madeAt[row], to: cleanedAt[row])) }
        }
    }

    /// Adds the reports that the retention period has erased.
    mutating func add(_ kept: KeptFigures, kindField: String?, in access: ProjectAccess) throws {
        var withoutKind = 0
        try kept.forEach(.made, in: days, access) { day, ward, total in
            (count, withoutKind) = (count + total, withoutKind + total)
            areas.add(ward, all: total, open: 0)
            if let day { reportedByDay.add(day, times: total) } else { undatedCount += total }
        }
        try kept.forEach(.kind(field: kindField ?? ""), in: days, access) { _, kind, total in
            kinds.add(kind, all: total, open: 0)
            withoutKind -= total
        }
        kinds.add(nil, all: withoutKind, open: 0)
        try kept.forEach(.minutesToClean, in: days, access) { day, minutes, total in
            datedCleanUps += total
            if let day { cleanedByDay.add(day, times: total) }
            if let minutes = minutes.flatMap({ Int64($0) }) { minutesToClean.add(minutes, times: total) }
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
            count: count, openCount: openCount, cleanedCount: self.days.isUnlimited ? count - openCount : datedCleanUps,
            undatedCount: undatedCount,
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
        let date = LocalDays.date(ofDay: first)
        guard unit == "month" || unit == "year" else { return date }
        return CalendarDate(year: date.year, month: unit == "year" ? 1 : date.month, day: 1) ?? date
    }
}
