import TrigpointAPI
import TrigpointCommon

/// Counts reports and clean-ups by ward and month.
struct WardMonths {
    private let days: CountedDays
    private let place: ReportColumn
    private var localDays: LocalDays
    /// The counts by ward, and by days since 1970.
    private var counts: [String?: [Int64: (reported: Int, cleaned: Int)]] = [:]

    init(_ days: CountedDays, by place: ReportColumn) {
        (self.days, self.place, localDays) = (days, place, LocalDays(in: days.zone))
    }

    var parts: Set<ReportBlock.Part> { CountedDays.parts.union([.values(place)]) }

    mutating func add(_ matches: ReportScan.Matches) {
        let (block, (_, made, cleaned)) = (matches.block, days.rows(of: matches))
        let (madeAt, cleanedAt) = (block.times[.created] ?? [], block.times[.cleaned] ?? [])
        var elsewhere = matches.rows
        var groups: [(ward: String?, rows: RowSet)] = []
        block.columns[.values(place)]?.forEachText { name, named in
            var rows = RowSet(noneOf: block.rowCount)
            rows.insert(named)
            elsewhere.subtract(rows)
            groups.append((name, rows))
        }
        for (ward, rows) in groups + [(nil, elsewhere)] {
            var ofWard = counts.removeValue(forKey: ward) ?? [:]
            rows.each { row in
                if made.contains(row) { ofWard[localDays.day(of: madeAt[row]), default: (0, 0)].reported += 1 }
                if cleaned.contains(row) { ofWard[localDays.day(of: cleanedAt[row]), default: (0, 0)].cleaned += 1 }
            }
            counts[ward] = ofWard
        }
    }

    mutating func add(_ kept: KeptFigures, in access: ProjectAccess) throws {
        try kept.forEach(.made, in: days, access) { day, ward, total in
            if let day { counts[ward, default: [:]][day, default: (0, 0)].reported += total }
        }
        try kept.forEach(.cleaned, in: days, access) { day, ward, total in
            if let day { counts[ward, default: [:]][day, default: (0, 0)].cleaned += total }
        }
    }

    /// By month and then by ward, with the reports that are in no ward last.
    var rows: [WardMonth] {
        var rows: [WardMonth] = []
        for (ward, ofWard) in counts {
            var months: [String: WardMonth] = [:]
            for (day, (reported, cleaned)) in ofWard {
                let month = String(LocalDays.date(ofDay: day).description.prefix(7))
                let empty = WardMonth(ward: ward, month: month, reported: 0, cleaned: 0)
                months[month, default: empty].reported += reported
                months[month, default: empty].cleaned += cleaned
            }
            rows += months.values
        }
        func order(_ row: WardMonth) -> (String, Int, String) { (row.month, row.ward == nil ? 1 : 0, row.ward ?? "") }
        return rows.sorted { order($0) < order($1) }
    }
}
