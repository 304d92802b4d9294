import Formats
import TrigpointAPI
import TrigpointCommon

/// A value that each row of an imported table can have. The position is found apart, by `PositionLayout`.
package protocol SpreadsheetColumn: RawRepresentable<String>, CaseIterable, Hashable, Sendable {
    /// The whole headings that mean this column, without spaces or punctuation.
    var headings: WordList { get }
    /// The words that mean it as part of a longer heading, where no heading is among `headings`.
    var words: WordList { get }
    /// The words that mean it where a needed column has not been found otherwise.
    var hints: WordList { get }
}

extension SpreadsheetColumn {
    package var hints: WordList { "" }
}

/// An uploaded table whose columns have been recognised by their headings and their values.
struct Spreadsheet<Column: SpreadsheetColumn>: Sendable {
    struct Row {
        fileprivate let sheet: Spreadsheet
        fileprivate let cells: [String]
        /// The row as a message names it, such as "Line 3".
        let name: String

        /// The cell's text, or nil if it is empty.
        subscript(column: Column) -> String? { sheet.indices[column].flatMap(cell) }

        /// The cells of `otherColumns` by their headings, with an empty string for an empty one.
        var otherValues: [String: String] {
            Dictionary(uniqueKeysWithValues: sheet.otherColumns.map { ($0.heading, cell($0.index)?.asBareCell ?? "") })
        }

        func number(_ column: Column) throws(Problem) -> Double? {
            do { return try self[column].map(\.asBareCell).map(Double.init(typed:)) } catch {
                throw .invalid(column.rawValue, error)
            }
        }

        /// Reads a date, and drops any time of day.
        func date(_ column: Column, order: ParsedTime.Order?, in project: ProjectRecord) throws(Problem)
            -> CalendarDate?
        {
            guard let text = self[column]?.asBareCell else { return nil }
            do {
                switch try ParsedTime(text, order: order) {
                case .local(let time): return time.date
                case .moment(let moment): return project.zone.localTime(at: moment).date
                }
            } catch {
                throw .invalid(column.rawValue, "\(text.quoted) \(error)")
            }
        }

        func position() throws(Problem) -> Coordinate? {
            switch sheet.layout {
            case nil: return nil
            case .single(let index):
                guard let text = cell(index)?.asBareCell else { return nil }
                let isEastFirst = PositionLayout.isEastFirst(sheet.columns[index].heading)
                do { return try sheet.positions.position(in: text, isEastFirst: isEastFirst) } catch {
                    throw .invalid("position", "\(text.quoted) \(error)")
                }
            case .pair(let northIndex, let eastIndex):
                let (north, east) = (cell(northIndex)?.asBareCell, cell(eastIndex)?.asBareCell)
                guard north != nil || east != nil else { return nil }
                guard let north else { throw .invalid("latitude", "is required with a longitude") }
                guard let east else { throw .invalid("longitude", "is required with a latitude") }
                do { return try sheet.positions.position(north: north, east: east) } catch {
                    let (name, text) = error.axis == .north ? ("latitude", north) : ("longitude", east)
                    throw .invalid(name, "\(text.quoted) \(error.cause)")
                }
            }
        }

        private func cell(_ index: Int) -> String? {
            guard index < cells.count else { return nil }
            // What is left of a huge cell is still too long for any value, and much quicker to refuse.
            let (whole, most) = (cells[index], 2 * TextLimit.text)
            let text = whole.utf8.count > 4 * most ? String(whole.unicodeScalars.prefix(most)) : whole
            return text.asBareCell.isEmpty ? nil : text
        }
    }

    private static var maxErrors: Int { 10 }

    private let rows: ArraySlice<TableRow>
    private let rowNoun: String
    private let warning: String?
    private let columns: [ColumnSample]
    private let options: FileOptions
    private let positions: PositionParser
    private var indices: [Column: Int] = [:]
    private(set) var layout: PositionLayout?
    /// The columns with no meaning of their own that are kept all the same.
    private var otherColumns: [(index: Int, heading: String)] = []

    /// Finds the columns, skipping rows above the headings, such as a title. This blocks the thread.
    ///
    /// - Parameter alternatives: Columns of which the table must have at least one.
    init(
        _ table: TableContents, needing needed: [Column], oneOf alternatives: [Column] = [], hasPositions: Bool,
        options: FileOptions
    ) throws {
        let start = ColumnSample.headerIndex(in: table.rows) { columns in
            func isThere(_ column: Column) -> Bool { columns.contains { column.headings.contains($0.words.joined()) } }
            return needed.allSatisfy(isThere) && (alternatives.isEmpty || alternatives.contains(where: isThere))
        }
        guard let start else { throw Problem.unreadableFile("The file is empty.") }
        (rows, rowNoun, self.options) = (table.rows[(start + 1)...], table.rowNoun, options)
        columns = ColumnSample.columns(headed: table.rows[start].cells, rows: rows.lazy.map(\.cells))
        (positions, warning) = (try options.positionParser(), table.warning)

        let unchosen = Column.allCases.filter { options.headings[$0.rawValue] == nil }
        for column in Column.allCases { indices[column] = try chosenIndex(of: column.rawValue) }
        for column in unchosen { try assign(column) { column.headings.contains($0.words.joined()) } }
        if hasPositions { try findPosition() }
        for column in unchosen where indices[column] == nil { try assign(column) { $0.mentions(column.words) } }
        for column in needed where indices[column] == nil && unchosen.contains(column) {
            try assign(column) { $0.mentions(column.hints) }
        }
        let missing = (needed.filter { !has($0) } + (alternatives.contains(where: has) ? [] : alternatives)).map(
            \.rawValue.quoted)
        guard missing.isEmpty else {
            throw Problem.unclearColumns(
                "The file has no heading for \(missing.joined(separator: " or ")). Say which column holds it.")
        }
        guard !rows.isEmpty else { throw Problem.unreadableFile("The file has no row below its headings.") }
    }

    /// Keeps up to `limit` of the columns that have a heading of their own and no other use.
    mutating func keepOtherColumns(upTo limit: Int) {
        var seen = Set<String>()
        let named = free.map { (index: $0, heading: columns[$0].heading.asBareCell.asLine(maxLength: 60)) }
        otherColumns = Array(
            named.filter { !$0.heading.isEmpty && seen.insert($0.heading.ignoringCaseAndSpacing).inserted }.prefix(
                limit))
    }

    func has(_ column: Column) -> Bool { indices[column] != nil }

    /// Returns the order of day and month in a column of dates: the chosen one, or the one that its dates show.
    ///
    /// Throws if no column was found for it though one holds dates, or if the dates can be read both ways.
    func dateOrder(of column: Column) throws(Problem) -> ParsedTime.Order? {
        guard let index = indices[column] else {
            let suspect = free.first { columns[$0].holds(ParsedTime.isDate) }
            guard let suspect, options.headings[column.rawValue] == nil else { return nil }
            throw .unclearColumns(
                "\(columns[suspect].heading.quoted) holds dates. Say whether it is the column for \(column.rawValue.quoted)."
            )
        }
        if let chosen = options.dateOrder { return chosen }
        let cells = rows.filter { index < $0.cells.count }.map { (line: $0.line, text: $0.cells[index].asBareCell) }
        let orders = Set(cells.compactMap { ParsedTime.order(shownBy: $0.text) })
        guard orders.count != 1, let unclear = cells.first(where: { ParsedTime.needsOrder($0.text) }) else {
            return orders.count == 1 ? orders.first : nil
        }
        throw .unclearDateOrder(of: unclear.text, at: "\(rowNoun) \(unclear.line)", othersDisagree: !orders.isEmpty)
    }

    /// Adds to an outcome which columns were read, and which were not.
    func describe(in outcome: inout ImportOutcome) {
        let found = indices.map { ($0.rawValue, $1) } + positionIndices
        outcome.columns = Dictionary(
            uniqueKeysWithValues: found.map { ($0, columns[$1].heading.asLine(maxLength: 60)) })
        if let warning { outcome.warnings = (outcome.warnings ?? []) + [warning] }
        outcome.keptColumns = otherColumns.isEmpty ? nil : otherColumns.map(\.heading)
        let unread = free.compactMap { columns[$0].heading.asLine(maxLength: 60).nonEmpty }
        outcome.unreadColumns = unread.isEmpty ? nil : Array(unread.prefix(20))
    }

    /// Converts every row with `value`. If any fails, it throws one problem that lists the faulty lines.
    func read<Value>(each noun: String, _ value: (Row) throws -> Value) throws -> [Value] {
        var (values, errors) = ([Value](), [String]())
        for row in rows {
            let name = "\(rowNoun) \(row.line)"
            do {
                guard row.cells.dropFirst(columns.count).allSatisfy(\.asBareCell.isEmpty) else {
                    throw Problem.unreadableFile("The row has more cells than there are headings.")
                }
                guard row.line != rows.last?.line || row.cells.first?.isLabelOfTotals != true else {
                    throw Problem.unreadableFile("It is a row of totals. Remove it.")
                }
                values.append(try value(Row(sheet: self, cells: row.cells, name: name)))
            } catch let problem as Problem {
                errors.append("\(name): \(problem.detail)")
            }
        }
        guard errors.isEmpty else {
            let more = errors.count - Self.maxErrors
            let lines = errors.prefix(Self.maxErrors) + (more > 0 ? ["And \(more.counting("more row"))."] : [])
            throw Problem.unreadableFile((["No \(noun) was made."] + lines).joined(separator: "\n"))
        }
        return values
    }

    private var positionIndices: [(String, Int)] {
        switch layout {
        case nil: []
        case .single(let index): [("position", index)]
        case .pair(let north, let east): [("latitude", north), ("longitude", east)]
        }
    }

    private var free: [Int] {
        let taken = Set(Array(indices.values) + positionIndices.map(\.1) + otherColumns.map(\.index))
        return columns.indices.filter { !taken.contains($0) }
    }

    private func chosenIndex(of name: String) throws(Problem) -> Int? {
        guard let heading = options.headings[name], heading != FileOptions.noColumn else { return nil }
        let key = heading.asBareCell.ignoringCaseAndSpacing
        guard let index = columns.firstIndex(where: { $0.heading.asBareCell.ignoringCaseAndSpacing == key }) else {
            throw .unclearColumns("The file has no column \(heading.quoted).")
        }
        return index
    }

    private mutating func assign(_ column: Column, where matches: (ColumnSample) -> Bool) throws(Problem) {
        let found = free.filter { matches(columns[$0]) }
        let exact = found.filter { columns[$0].words == column.rawValue.plainWords }
        let best = exact.isEmpty ? found : exact
        guard best.count < 2 else {
            throw .unclearColumns(
                "Both \(columns[best[0]].heading.quoted) and \(columns[best[1]].heading.quoted) could be "
                    + "\(column.rawValue.quoted). Choose one.")
        }
        indices[column] = best.first
    }

    private mutating func findPosition() throws(Problem) {
        if let index = try chosenIndex(of: "position") {
            layout = .single(index)
        } else if ["latitude", "longitude"].contains(where: { options.headings[$0] != nil }) {
            let north = try chosenIndex(of: "latitude") ?? PositionLayout.find(.north, in: columns, among: free)
            let east = try chosenIndex(of: "longitude") ?? PositionLayout.find(.east, in: columns, among: free)
            guard !["latitude", "longitude"].contains(where: { options.headings[$0] == FileOptions.noColumn }) else {
                return
            }
            guard let north, let east else { throw .unclearColumns("Choose both the latitude and the longitude.") }
            layout = .pair(north: north, east: east)
        } else if options.headings["position"] == nil {
            layout = try PositionLayout.find(
                in: columns, among: free, isProjected: positions.system?.isProjected == true)
            if layout == nil, let suspect = PositionLayout.suspect(in: columns, among: free) {
                throw .unclearColumns(
                    "\(columns[suspect].heading.quoted) looks like part of a position. Say which columns hold it, if any."
                )
            }
        }
        if positions.system == nil { try layout?.requireDegrees(in: columns) }
    }
}

extension Problem {
    /// The refusal of a table until someone says whether its dates have the day or the month first.
    package static func unclearDateOrder(of date: String, at place: String, othersDisagree: Bool) -> Problem {
        .unreadableFile(
            "\(place): \(date.quoted) \(ParsedTime.ambiguity), and the other dates "
                + "\(othersDisagree ? "go both ways" : "do not tell"). Choose the date order: dmy or mdy.",
            needs: Parameter.dateOrder.name)
    }
}
