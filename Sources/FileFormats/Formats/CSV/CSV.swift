/// The types that `CSVReader` takes and returns.
public enum CSV {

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

    public enum Failure: Error, Hashable {
        case notText(line: Int)
        case unknownSeparator
        case unclosedQuote(line: Int)
        case textAfterQuote(line: Int)
        case rowTooLong(line: Int, limit: Int)
        case tooManyColumns(line: Int, limit: Int)

        /// Words the failure, for a file that was read in this encoding.
        func error(in encoding: TextEncoding) -> FormatError {
            switch self {
            case .notText(let line): .badText(at: "Line \(line)", in: encoding)
            case .unknownSeparator:
                FormatError(
                    "Line 1 names a separator other than a comma, a semicolon or a tab. Save it as “CSV UTF-8”.")
            case .unclosedQuote(let line): FormatError("Line \(line) opens a quotation mark that is never closed.")
            case .textAfterQuote(let line):
                FormatError(
                    "Line \(line) has text after a closing quotation mark. Write each mark inside a quoted cell twice.")
            case .rowTooLong(let line, let limit):
                FormatError(
                    "The row on line \(line) is longer than \(limit) bytes. Look for a quotation mark that is not closed."
                )
            case .tooManyColumns(let line, let limit): FormatError("Line \(line) has more than \(limit) columns.")
            }
        }
    }
}
