import Formats
import SystemSupport
import TrigpointAPI
import TrigpointCommon

protocol SpreadsheetColumn: RawRepresentable<String>, CaseIterable, Hashable, Sendable {
    /// Other headings that mean this column, in lower case and with letters only.
    var otherNames: [String] { get }
}

/// An uploaded CSV file whose columns are identified by their headings.
struct Spreadsheet<Column: SpreadsheetColumn>: Sendable {
    struct Row {
        fileprivate let cells: [(column: Column?, text: String)]

        /// The cell's text, or nil if it is empty.
        subscript(column: Column) -> String? {
            cells.first { $0.column == column && !$0.text.ignoringCaseAndSpacing.isEmpty }?.text
        }

        func number(_ column: Column) throws(Problem) -> Double? { try number(self[column], column) }

        /// Reads a coordinate. A comma is always a decimal separator here, because degrees have no thousands.
        func degrees(_ column: Column) throws(Problem) -> Double? {
            try number(self[column]?.replacing(",", with: "."), column)
        }

        private func number(_ typed: String?, _ column: Column) throws(Problem) -> Double? {
            do { return try typed.map(Double.init(typed:)) } catch { throw .invalid(column.rawValue, error) }
        }
    }

    private static var maxErrors: Int { 10 }

    private let rows: [CSV.Row]
    private let columns: [Column?]
    /// The headings that match no column, or nil if there are none.
    let unreadHeadings: [String]?

    /// Parses the file, skipping rows above the headings, such as a title. This blocks the thread.
    init(_ file: File, needing needed: [Column], maxRows: Int) throws {
        var (reader, rows) = (CSVReader(), [CSV.Row]())
        do {
            try file.forEachChunk {
                rows += try reader.read($0)
                guard rows.count <= maxRows + 10 else {
                    throw Problem.unreadableFile("The file has more than \(maxRows.counting("row")). Split it.")
                }
            }
            rows += try reader.finish()
        } catch let failure as CSV.Failure {
            throw Problem.unreadableFile(failure.description)
        }
        guard
            let start = rows.prefix(10).firstIndex(where: {
                Set($0.cells.compactMap(Self.column)).isSuperset(of: needed)
            })
        else {
            let names = needed.map(\.rawValue.quoted)
            throw Problem.unreadableFile(
                "The file has no row with the headings \(names.dropLast().joined(separator: ", ")) and \(names.last ?? "")."
            )
        }
        (self.rows, columns) = (Array(rows[(start + 1)...]), rows[start].cells.map(Self.column))
        let unread = zip(columns, rows[start].cells).filter { $0.0 == nil }.compactMap {
            $1.asLine(maxLength: 60).nonEmpty
        }
        unreadHeadings = unread.isEmpty ? nil : Array(unread.prefix(20))
        if let repeated = Column.allCases.first(where: { column in columns.count { $0 == column } > 1 }) {
            throw Problem.unreadableFile(
                "Line \(rows[start].line) has two columns that could be “\(repeated.rawValue)”. Remove one.")
        }
        guard !self.rows.isEmpty else { throw Problem.unreadableFile("The file has no row below its headings.") }
    }

    /// Converts every row with `value`. If any fails, it throws one problem that lists the faulty lines.
    func read<Value>(each noun: String, _ value: (Row) throws -> Value) throws -> [Value] {
        var (values, errors) = ([Value](), [String]())
        for row in rows {
            do {
                guard row.cells.dropFirst(columns.count).allSatisfy(\.ignoringCaseAndSpacing.isEmpty) else {
                    throw Problem.unreadableFile("The row has more cells than there are headings.")
                }
                values.append(try value(Row(cells: Array(zip(columns, row.cells)))))
            } catch let problem as Problem {
                errors.append("Line \(row.line): \(problem.detail)")
            }
        }
        guard errors.isEmpty else {
            let more = errors.count - Self.maxErrors
            let lines = errors.prefix(Self.maxErrors) + (more > 0 ? ["And \(more.counting("more row"))."] : [])
            throw Problem.unreadableFile((["No \(noun) was made."] + lines).joined(separator: "\n"))
        }
        return values
    }

    private static func column(headed heading: String) -> Column? {
        func letters(_ text: String) -> String { text.searchKey.filter(\.isLetter) }
        let key = letters(heading)
        return Column.allCases.first { letters($0.rawValue) == key || $0.otherNames.contains(key) }
    }
}
