import Foundation
import TrigpointAPI

/// Accumulates a dashboard's totals one report at a time, without keeping the reports in memory.
struct DashboardTotals {
    /// Counts reports by name. Nil stands for "other", which includes any names beyond the limits.
    private struct Breakdown {
        private static let (maxNames, maxShown) = (10_000, 12)
        private var counts: [String?: (all: Int, open: Int)] = [:]

        mutating func add(_ name: String?, isOpen: Bool) {
            let name = counts.count < Self.maxNames || counts[name] != nil ? name : nil
            let (all, open) = counts[name] ?? (0, 0)
            counts[name] = (all + 1, open + (isOpen ? 1 : 0))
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

    private static let day: Int64 = 86_400_000

    private let zone: TimeZone
    private var (count, openCount, undatedCount) = (0, 0, 0)
    /// The counts for each local day, keyed by days since 1970.
    private var days: [Int64: (reported: Int, cleaned: Int)] = [:]
    /// A histogram: the number of reports for each time to clean, in minutes.
    private var minutesToClean: [Int64: Int] = [:]
    private var (kinds, areas) = (Breakdown(), Breakdown())

    init(zone: TimeZone) { self.zone = zone }

    mutating func add(createdAt: Timestamp?, cleanedAt: Timestamp?, isOpen: Bool, area: String?, kind: String?) {
        (count, openCount) = (count + 1, openCount + (isOpen ? 1 : 0))
        kinds.add(kind, isOpen: isOpen)
        areas.add(area, isOpen: isOpen)
        guard let createdAt else {
            undatedCount += 1
            return
        }
        days[localDay(createdAt), default: (0, 0)].reported += 1
        guard let cleanedAt else { return }
        days[localDay(cleanedAt), default: (0, 0)].cleaned += 1
        minutesToClean[max(cleanedAt.milliseconds - createdAt.milliseconds + 30_000, 0) / 60_000, default: 0] += 1
    }

    func dashboard(kindField: String?) -> Dashboard {
        let (first, last) = (days.keys.min() ?? 0, days.keys.max() ?? -1)
        let units: [(maxDays: Int64, name: String)] = [(45, "day"), (400, "week"), (2200, "month")]
        let unit: String = units.first(where: { last - first < $0.maxDays })?.name ?? "year"
        var periods: [DashboardPeriod] = []
        for number in stride(from: first, through: last, by: 1) {
            let start = Self.start(of: unit, holding: number)
            if periods.last?.start != start { periods.append(DashboardPeriod(start: start, reported: 0, cleaned: 0)) }
            periods[periods.count - 1].reported += days[number]?.reported ?? 0
            periods[periods.count - 1].cleaned += days[number]?.cleaned ?? 0
        }
        return Dashboard(
            count: count, openCount: openCount, cleanedCount: count - openCount, undatedCount: undatedCount,
            medianHoursToClean: medianMinutesToClean.map { $0 / 60 },
            periodUnit: unit, periods: periods, kindField: kindField, kinds: kinds.largest, areas: areas.largest)
    }

    private var medianMinutesToClean: Double? {
        let (total, ordered) = (minutesToClean.values.reduce(0, +), minutesToClean.sorted { $0.key < $1.key })
        let middles = [(total - 1) / 2, total / 2].compactMap { rank in
            var cumulativeCount = 0
            return ordered.first {
                cumulativeCount += $0.value
                return cumulativeCount > rank
            }
        }
        return middles.isEmpty ? nil : middles.reduce(0) { $0 + Double($1.key) } / 2
    }

    private func localDay(_ moment: Timestamp) -> Int64 {
        let local = moment.milliseconds + Int64(zone.secondsFromGMT(for: moment.date)) * 1000
        return local / Self.day - (local % Self.day < 0 ? 1 : 0)
    }

    /// Returns the first day of the period that contains a day. Weeks begin on Monday, and day 0 was a Thursday.
    private static func start(of unit: String, holding number: Int64) -> CalendarDate {
        let first = unit == "week" ? number - ((number + 3) % 7 + 7) % 7 : number
        let date = LocalTime(Timestamp(milliseconds: first * day), at: .utc).date
        guard unit == "month" || unit == "year" else { return date }
        return CalendarDate(year: date.year, month: unit == "year" ? 1 : date.month, day: 1) ?? date
    }
}
