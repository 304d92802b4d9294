/// The types that `CSVReader` takes and returns.
public enum CSV {
    public struct Row: Hashable, Sendable {
        /// The line of the file on which it starts, counted from 1.
        public let line: Int
        /// The cells as they were written, including any spaces, but with Unix line ends.
        public let cells: [String]
    }

    public enum Separator: String, CaseIterable, Sendable {
        case tab, semicolon, comma
        /// No separator: each row is one cell.
        case absent

        var byte: UInt8? {
            switch self {
            case .tab: UInt8(ascii: "\t")
            case .semicolon: UInt8(ascii: ";")
            case .comma: UInt8(ascii: ",")
            case .absent: nil
            }
        }
    }

    public enum Encoding: String, Sendable {
        case utf8 = "UTF-8"
        case utf16 = "UTF-16"
        case windows1252 = "Windows-1252"
    }

    public struct Limits: Sendable {
        public var maxRowBytes: Int
        public var maxColumns: Int

        public init(maxRowBytes: Int = 1_000_000, maxColumns: Int = 1000) {
            self.maxRowBytes = maxRowBytes
            self.maxColumns = maxColumns
        }
    }

    public enum Failure: Error, Hashable, CustomStringConvertible {
        case workbook
        case notText(line: Int)
        case badEncoding(Encoding, line: Int)
        case unknownSeparator
        case unclosedQuote(line: Int)
        case textAfterQuote(line: Int)
        case rowTooLong(line: Int, limit: Int)
        case tooManyColumns(line: Int, limit: Int)

        public var description: String {
            let advice = "Save it as “CSV UTF-8” and load that."
            return switch self {
            case .workbook: "The file is a workbook or an archive, such as .xlsx, and not CSV. \(advice)"
            case .notText(let line): "The file is not text: line \(line) holds binary data. \(advice)"
            case .badEncoding(let encoding, let line):
                "Line \(line) is not valid \(encoding.rawValue), as which the file begins. \(advice)"
            case .unknownSeparator: "Line 1 names a separator other than a comma, a semicolon or a tab. \(advice)"
            case .unclosedQuote(let line): "Line \(line) opens a quotation mark that is never closed."
            case .textAfterQuote(let line):
                "Line \(line) has text after a closing quotation mark. Write each mark inside a quoted cell twice."
            case .rowTooLong(let line, let limit):
                "The row on line \(line) is longer than \(limit) bytes. Look for a quotation mark that is not closed."
            case .tooManyColumns(let line, let limit): "Line \(line) has more than \(limit) columns."
            }
        }
    }
}
