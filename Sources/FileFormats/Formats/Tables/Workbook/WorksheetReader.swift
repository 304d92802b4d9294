/// Reads the rows of one sheet as text. A date becomes `2026-05-31` or `2026-05-31T14:30:00`, and a formula its stored
/// result. Every method blocks.
final class WorksheetReader {
    /// Roughly how much text one call returns. A few bytes of XML can stand for a long shared text.
    private static let chunkBytes = 512 * 1024
    private static let limits = TableLimits()

    private let workbook: Workbook
    private let part: WorkbookPart
    private let strings: SharedStrings
    private var events: ArraySlice<XMLStream.Event> = []
    private var row = (number: 0, cells: [String](), bytes: 0)
    private var cell = (column: -1, attributes: [String: String](), value: "")
    private var inlineText = RichText()
    private var totalBytes = 0

    init(_ workbook: Workbook, sheet name: String?, scratchPath: String) throws {
        guard let part = try WorkbookPart(workbook.sheet(named: name).part, in: workbook.path) else {
            throw FormatError("The workbook is damaged: the sheet is missing from it.")
        }
        let texts = try workbook.sharedStringsPart.flatMap { try WorkbookPart($0, in: workbook.path) }
        (self.workbook, self.part, strings) = (workbook, part, try SharedStrings(texts, scratchPath: scratchPath))
    }

    var progress: Double { part.progress }

    /// Returns the next rows, or nil at the end.
    func next() throws -> [TableRow]? {
        var (rows, limit) = ([TableRow](), totalBytes + Self.chunkBytes)
        while totalBytes < limit {
            guard let event = events.popFirst() else {
                guard let more = try part.next() else { return rows.isEmpty ? nil : rows }
                events = more[...]
                continue
            }
            if let row = try read(event) { rows.append(row) }
        }
        guard totalBytes <= WorkbookPart.maxBytes else {
            throw FormatError("The sheet holds more than 2 GB. Split it.")
        }
        return rows
    }

    /// Handles an event, and returns the row that it completes.
    private func read(_ event: XMLStream.Event) throws -> TableRow? {
        switch event {
        case .start("row", let attributes):
            // Numbers must rise, because they tell the rows apart.
            row = (max(attributes["r"].flatMap { Int32($0) }.map(Int.init) ?? 0, row.number + 1), [], 0)
            cell.column = -1
        case .start("c", let attributes):
            cell = (attributes["r"].flatMap(Self.column) ?? cell.column + 1, attributes, "")
        case .end("v", let text): cell.value = text
        case .end("c", _): try add(cellText())
        case .end("row", _):
            defer { row.cells = [] }
            totalBytes += row.bytes + row.cells.count * MemoryLayout<String>.stride
            return row.cells.allSatisfy { $0.allSatisfy(\.isWhitespace) }
                ? nil : TableRow(line: row.number, cells: row.cells)
        default: try inlineText.read(event)
        }
        return nil
    }

    private func cellText() throws -> String {
        let inline = inlineText.take()
        guard !cell.value.isEmpty else { return inline }
        switch cell.attributes["t"] {
        case "s":
            guard let text = try Int(cell.value).flatMap(strings.text) else {
                throw FormatError("The workbook is damaged: row \(row.number) refers to a text that it lacks.")
            }
            return text
        case "b": return cell.value == "0" ? "false" : "true"
        case "n", nil:
            let style = cell.attributes["s"].flatMap { Int($0) } ?? 0
            let format = workbook.formats.indices.contains(style) ? workbook.formats[style] : .number
            return format.text(of: cell.value, countsFrom1904: workbook.countsFrom1904)
        default: return cell.value.unescapedFromWorkbook
        }
    }

    private func add(_ text: String) throws {
        guard !text.isEmpty, cell.column >= 0 else { return }
        row.bytes += text.utf8.count
        guard cell.column < Self.limits.maxColumns, row.bytes <= Self.limits.maxRowBytes else {
            throw FormatError(
                "Row \(row.number) has more than \(Self.limits.maxColumns) columns or \(Self.limits.maxRowBytes) bytes."
            )
        }
        row.cells += repeatElement("", count: max(cell.column + 1 - row.cells.count, 0))
        row.cells[cell.column] = text
    }

    /// Returns the zero-based column of a reference such as `AB12`.
    private static func column(of reference: String) -> Int? {
        let letters = reference.utf8.prefix(4).prefix { $0 &- UInt8(ascii: "A") < 26 }
        return letters.isEmpty ? nil : letters.reduce(0) { $0 * 26 + Int($1 - UInt8(ascii: "A")) + 1 } - 1
    }
}
