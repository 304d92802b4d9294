import Database
import TrigpointAPI
import TrigpointStore

/// Reads the reports in a range of cells into a `ReportBlock`.
struct BlockLoader {
    let db: Connection
    let group: ReportGroup
    let cells: ClosedRange<Int64>

    private var isInBlock: SQL { group.reports(in: cells) }

    /// Returns the cells at which to cut the range into blocks of about `size` reports, or none if it holds at most
    /// twice as many. The reports of one cell stay together.
    func cuts(forBlocksOf size: Int) throws -> [Int64] {
        func cell(_ offset: Int, from start: Int64) throws -> Int64? {
            try db.value(
                """
                SELECT \(group.cell) FROM reports WHERE \(group.reports(in: start...cells.upperBound))
                ORDER BY \(group.cell) LIMIT 1 OFFSET \(offset)
                """)
        }
        guard cells.count > 1, try cell(2 * size, from: cells.lowerBound) != nil else { return [] }
        var (cuts, start) = ([Int64](), cells.lowerBound)
        while start < cells.upperBound, let next = try cell(size, from: start) {
            start = max(next, start + 1)
            cuts.append(start)
        }
        return cuts
    }

    /// Returns a block with keys and positions only, in the order of their cells.
    func block() throws -> ReportBlock {
        // Reads by position, because a scan can load a million reports.
        let points = try db.rows(
            "SELECT key, cell, latitude, longitude FROM reports WHERE \(isInBlock) ORDER BY \(group.cell)"
        ) { row in
            try ReportPositions.Point(
                key: row.next(), cell: row.next(Int64?.self) ?? ReportPositions.noCell,
                latitude: row.next(Double?.self) ?? .nan, longitude: row.next(Double?.self) ?? .nan)
        }
        return ReportBlock(exact: ReportPositions(points))
    }

    /// Adds the parts that the block lacks. Its reports must not have changed since it was read.
    func add(_ parts: Set<ReportBlock.Part>, to block: inout ReportBlock) throws {
        var fromReports: [PartReader] = []
        var rowsByKey: [Int64: Int32] = [:]
        func read(_ readers: [PartReader], from source: SQL) throws {
            guard !readers.isEmpty else { return }
            if rowsByKey.isEmpty {
                rowsByKey = Dictionary(uniqueKeysWithValues: zip(block.exact.points.lazy.map(\.key), 0...))
            }
            let columns = SQL.commaSeparated(readers.map(\.expression))
            try db.forEachRow("SELECT reports.key, \(columns) FROM \(source)") { found in
                guard let row = rowsByKey[try found.next()] else { return }
                for reader in readers { try reader.add(found.next(), row: row) }
            }
            for reader in readers { reader.store(in: &block) }
        }

        for part in parts.subtracting(block.parts) {
            switch part {
            case .positions(let metres): block.rounded[metres] = block.exact.rounded(toMetres: metres)
            case .flag(let flag): fromReports.append(PartReader(part, "CASE WHEN \(flag.sql) THEN 1 END", for: block))
            case .time(let time): fromReports.append(PartReader(part, time.expression, for: block))
            case .values(let column), .words(let column):
                let reader = PartReader(part, column.expression, for: block)
                if let valueRows = column.valueRows {
                    // CROSS JOIN makes SQLite start with the reports.
                    try read([reader], from: "reports CROSS JOIN report_values WHERE \(isInBlock) AND \(valueRows)")
                } else {
                    fromReports.append(reader)
                }
            }
        }
        try read(fromReports, from: "reports WHERE \(isInBlock)")
        block.parts.formUnion(parts)
    }
}

/// Collects one part of a block from the rows of a query.
private final class PartReader {
    let expression: SQL
    private let part: ReportBlock.Part
    private var flagged: [Int32] = []
    private var times: [Int64] = []
    private var values = SortedValues.Builder()

    init(_ part: ReportBlock.Part, _ expression: SQL, for block: ReportBlock) {
        (self.part, self.expression) = (part, expression)
        if case .time = part { times = Array(repeating: ReportBlock.noTime, count: block.rowCount) }
    }

    func add(_ value: DatabaseValue, row: Int32) {
        switch (part, value) {
        case (.flag, .integer): flagged.append(row)
        case (.values, _): values.add(value, row: row)
        case (.words, _): values.add(wordsOf: value, row: row)
        case (.time, .integer(let milliseconds)): times[Int(row)] = milliseconds
        case (.time, .text(let text)): times[Int(row)] = ReportBlock.Time.rank(ofTaken: text)
        default: break
        }
    }

    func store(in block: inout ReportBlock) {
        switch part {
        case .flag(let flag):
            var rows = RowSet(noneOf: block.rowCount)
            rows.insert(flagged)
            block.flags[flag] = rows
        case .values, .words: block.columns[part] = values.sorted()
        case .time(let time): block.times[time] = times
        case .positions: break
        }
    }
}

extension ReportBlock.Time {
    var expression: SQL {
        switch self {
        case .created: "reports.created_at"
        case .cleaned: "reports.cleaned_at"
        // The 1 puts a report that was taken at midnight after those of its day that have no time.
        case .taken: "reports.local_date || COALESCE('1' || SUBSTR(reports.taken_local, 12), '')"
        }
    }

    /// Reads the digits of `taken`'s expression, down to the millisecond, as one number.
    static func rank(ofTaken text: String) -> Int64 {
        let digits = text.utf8.lazy.filter { (48...57).contains($0) }.prefix(18)
        let number = digits.reduce(0 as Int64) { $0 * 10 + Int64($1 - 48) }
        return (digits.count..<18).reduce(number) { number, _ in number * 10 }
    }
}
