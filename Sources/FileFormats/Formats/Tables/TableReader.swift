import SystemSupport
import ZIP

/// Reads the rows of a CSV, TSV or `.xlsx` file, a few at a time. Empty rows are left out. Every method blocks.
public final class TableReader {
    public struct Options: Sendable {
        public var encoding: TextEncoding
        /// The name of a workbook's sheet. Nil stands for the first that is not hidden.
        public var sheet: String?
        /// Nil takes it from the file.
        public var separator: CSV.Separator?

        public init(encoding: TextEncoding = .utf8, sheet: String? = nil, separator: CSV.Separator? = nil) {
            (self.encoding, self.sheet, self.separator) = (encoding, sheet, separator)
        }
    }

    private static let oldOfficeSignature: [UInt8] = [0xD0, 0xCF, 0x11, 0xE0]

    /// The names of a workbook's sheets. It is empty for CSV.
    public let sheets: [String]
    /// A warning that the workbook has other visible sheets, if none was chosen.
    public let warning: String?
    private let worksheet: WorksheetReader?
    private let text: TextChunks
    private let encoding: TextEncoding
    private let size: Int
    private var csv: CSVReader
    private var isAtEnd = false

    /// Opens a table.
    ///
    /// - Parameter scratchPath: Where a temporary file may be made, for a workbook's texts.
    public init(_ file: File, options: Options, scratchPath: String) throws {
        let start = try file.read(upTo: 4)
        guard start != Self.oldOfficeSignature else {
            throw FormatError("The file is an old .xls workbook, or has a password. Save it as .xlsx without one.")
        }
        let workbook = start == ZIPReader.signature ? try Workbook(path: file.path) : nil
        guard workbook != nil || options.sheet == nil else {
            throw FormatError("The file is not a workbook, so it has no sheets.", needs: .sheet)
        }
        sheets = workbook?.sheets.map(\.name) ?? []
        let visible = (workbook?.sheets ?? []).filter { !$0.isHidden }.prefix(20).map { "“\($0.name.prefix(31))”" }
        warning =
            options.sheet == nil && visible.count > 1
            ? "Only the sheet \(visible[0]) is read, and not \(visible.dropFirst().joined(separator: ", ")). Choose each in turn to import it."
            : nil
        worksheet = try workbook.map { try WorksheetReader($0, sheet: options.sheet, scratchPath: scratchPath) }
        (text, encoding, size) = (TextChunks(file, encoding: options.encoding), options.encoding, try file.size())
        csv = CSVReader(separator: options.separator)
    }

    /// The word for a row in messages.
    public var rowNoun: String { worksheet == nil ? "Line" : "Row" }
    /// The separator of a CSV file. It is known once a row has been returned.
    public var separator: CSV.Separator? { csv.separator }
    /// How much of the table has been read, from 0 to 1.
    public var progress: Double { worksheet?.progress ?? Double(text.offset) / Double(max(size, 1)) }

    /// Returns the next rows, which may be none, or nil at the end.
    public func next() throws -> [TableRow]? {
        if let worksheet { return try worksheet.next() }
        guard !isAtEnd else { return nil }
        let bytes = try text.next()
        isAtEnd = bytes == nil
        do {
            if let bytes { return try csv.read(bytes) }
            return try csv.finish()
        } catch {
            throw error.error(in: encoding)
        }
    }
}
