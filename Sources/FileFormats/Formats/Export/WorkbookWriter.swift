import CXlsxWriter
import Foundation
import SystemSupport
import TrigpointCore

/// Writes an `.xlsx` workbook with libxlsxwriter, a row at a time, in constant memory. Text is always stored as text,
/// so none can become a formula.
///
/// It is `@unchecked Sendable` because one task uses it at a time. Every method blocks.
public final class WorkbookWriter: @unchecked Sendable {
    public enum Cell: Sendable {
        case text(String)
        case number(Double)
        case flag(Bool)
        case date(CalendarDate)
        /// A workbook has no time zones.
        case time(LocalTime)
    }

    /// Excel's limits. Further rows go on a further sheet, and a longer text is cut.
    private static let (maxRows, maxTextLength) = (UInt32(1_048_576), 32_767)

    private let name: String
    private let columns: [String]
    private var workbook: UnsafeMutablePointer<lxw_workbook>?
    private var sheet: UnsafeMutablePointer<lxw_worksheet>?
    private let bold, dateFormat, timeFormat: UnsafeMutablePointer<lxw_format>?
    private var (row, sheetCount) = (UInt32(0), 0)

    /// Starts a workbook.
    ///
    /// - Parameter scratchFolder: Where the rows are kept until `finish()`.
    public init(path: String, scratchFolder: String, sheetName: String, columns: [String]) throws {
        let folder = strdup(scratchFolder)
        defer { free(folder) }
        var options = lxw_workbook_options()
        (options.constant_memory, options.tmpdir, options.use_zip64) = (1, .init(folder), 0)
        let workbook = workbook_new_opt(path, &options)
        guard workbook != nil else { throw SystemError("create a workbook", code: ENOMEM) }
        (self.workbook, name, self.columns) = (workbook, sheetName, columns)
        (bold, dateFormat, timeFormat) = (
            workbook_add_format(workbook), workbook_add_format(workbook), workbook_add_format(workbook)
        )
        format_set_bold(bold)
        format_set_num_format(dateFormat, "yyyy-mm-dd")
        format_set_num_format(timeFormat, "yyyy-mm-dd hh:mm:ss")
        try addSheet()
    }

    // Only closing releases the temporary files of an unfinished workbook.
    deinit { if let workbook { workbook_close(workbook) } }

    /// Adds a row, with a cell or nil for each column.
    public func add(_ cells: [Cell?]) throws {
        if row == Self.maxRows { try addSheet() }
        for case (let column, let cell?) in zip(0..., cells) { try check(write(cell, in: UInt16(column), format: nil)) }
        row += 1
    }

    public func finish() throws {
        defer { workbook = nil }
        try check(workbook_close(workbook))
    }

    private func addSheet() throws {
        sheetCount += 1
        sheet = workbook_add_worksheet(workbook, sheetCount == 1 ? name : "\(name) \(sheetCount)")
        guard sheet != nil else { throw SystemError("add a worksheet", code: errno) }
        worksheet_freeze_panes(sheet, 1, 0)
        // In a narrower column, a time would show as ####.
        try check(worksheet_set_column(sheet, 0, UInt16(max(columns.count - 1, 0)), 19, nil))
        row = 0
        for (column, heading) in columns.enumerated() {
            try check(write(.text(heading), in: UInt16(column), format: bold))
        }
        row = 1
    }

    private func write(_ cell: Cell, in column: UInt16, format: UnsafeMutablePointer<lxw_format>?) -> lxw_error {
        switch cell {
        case .text(let text): worksheet_write_string(sheet, row, column, Self.storable(text), format)
        case .number(let number): worksheet_write_number(sheet, row, column, number, nil)
        case .flag(let flag): worksheet_write_boolean(sheet, row, column, flag ? 1 : 0, nil)
        case .date(let date): write(LocalTime("\(date)T00:00:00"), or: date.description, in: column, format: dateFormat)
        case .time(let time): write(time, or: time.description, in: column, format: timeFormat)
        }
    }

    /// Writes a time as a serial number. One from before 1901, which programs count differently, is written as text.
    private func write(
        _ time: LocalTime?, or text: String, in column: UInt16, format: UnsafeMutablePointer<lxw_format>?
    ) -> lxw_error {
        guard let time, time.date.year > 1900 else { return worksheet_write_string(sheet, row, column, text, nil) }
        let serial = Double(time.moment(at: .utc).milliseconds) / 86_400_000 + NumberFormat.serialOf1970
        return worksheet_write_number(sheet, row, column, serial, format)
    }

    /// Returns the text as libxlsxwriter must get it, for a reader to see it unchanged.
    private static func storable(_ text: String) -> String {
        // XML cannot hold these two noncharacters.
        var text =
            text.utf8.contains(0xEF)
            ? String(text.unicodeScalars.filter { $0 != "\u{FFFE}" && $0 != "\u{FFFF}" }) : text
        if text.utf8.contains(UInt8(ascii: "_")) {
            text = text.replacing(/_(?=x[0-9A-Fa-f]{4}_)/.matchingSemantics(.unicodeScalar), with: "_x005F_")
        }
        if text.utf8.count > maxTextLength { text = String(decoding: text.utf16.prefix(maxTextLength), as: UTF16.self) }
        // libxlsxwriter copies text between <r> and </r> into the sheet as XML, where it could add a formula.
        return text.utf8.starts(with: "<r>".utf8) ? " " + String(text.unicodeScalars.prefix(maxTextLength - 1)) : text
    }

    private func check(_ result: lxw_error) throws {
        guard result != LXW_NO_ERROR else { return }
        throw SystemError("write a workbook (\(String(cString: lxw_strerror(result))))", code: errno)
    }
}
