import Formats
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The keywords in one column of a table, with the first rows as a preview so that an owner can check the column.
struct KeywordFile {
    static let maxHeadingRows = 5

    /// The zero-based index of the column with the keywords.
    let column: Int
    let headingRows: Int
    /// The options as they were sent.
    let options: Form
    private(set) var separator: CSV.Separator?
    private(set) var sheets: [String] = []
    private(set) var firstRows: [TableRow] = []
    /// The fewest and the most cells in a row below the headings.
    private(set) var widths: ClosedRange<Int>?
    private(set) var keywords: [String] = []
    private(set) var repeats = 0
    /// Why the file cannot be used with the current options, or nil if it can.
    private(set) var fault: String?

    private var rowCount = 0
    private var seen: Set<String> = []

    init(options: Form) throws(Problem) {
        column = max(0, try options.optional("column") ?? 0)
        headingRows = min(max(0, try options.optional("heading_rows") ?? 0), Self.maxHeadingRows)
        self.options = options
    }

    mutating func read(_ table: () async throws -> TableContents) async throws {
        do {
            let table = try await table()
            (separator, sheets) = (table.separator, table.sheets)
            for row in table.rows { process(row) }
            if keywords.isEmpty, fault == nil { fault = localized("There are no choices in this column of the file.") }
        } catch let problem as Problem where problem.status == 422 {
            fault = problem.detail
        }
    }

    /// Processes one row. The preview is still collected after an error, so that the owner can choose another column.
    private mutating func process(_ row: TableRow) {
        rowCount += 1
        if rowCount <= headingRows + 5 { firstRows.append(row) }
        guard rowCount > headingRows else { return }
        let width = row.cells.count
        widths = min(width, widths?.lowerBound ?? width)...max(width, widths?.upperBound ?? width)
        guard fault == nil, column < width else { return }
        do { try add(row.cells[column].split(whereSeparator: \.isWhitespace).joined(separator: " ")) } catch {
            fault = error.detail(calling: localized("The choice on line \(row.line)"))
        }
    }

    private mutating func add(_ keyword: String) throws(Problem) {
        guard !keyword.isEmpty else { return }
        do { _ = try keyword.checked(maxLength: FormField.maxChoiceLength) } catch { throw .invalid("keyword", error) }
        guard seen.insert(keyword.ignoringCaseAndSpacing).inserted else {
            repeats += 1
            return
        }
        guard keywords.count < FormField.maxChoices else {
            throw .invalid("keyword", "is one too many: a list holds at most \(FormField.maxChoices)")
        }
        keywords.append(keyword)
    }
}
