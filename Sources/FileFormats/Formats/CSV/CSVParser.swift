import Foundation

/// Splits bytes into rows. It need not decode them first, because UTF-8 and Windows-1252 agree on ASCII.
struct CSVParser: Sendable {
    private enum State { case unquoted, quoted, afterQuote, closed }

    let separator: CSV.Separator
    /// The encoding, or nil until the first non-ASCII cell shows it. Text that was UTF-16 arrives here as UTF-8.
    private(set) var encoding: CSV.Encoding?
    private(set) var line = 1

    private let limits: CSV.Limits
    private var state = State.unquoted
    private var cell: [UInt8] = []
    private var cells: [String] = []
    private var row = (line: 1, bytes: 0)
    private var quoteLine = 1
    private var followsReturn = false

    init(separator: CSV.Separator, limits: CSV.Limits, encoding: CSV.Encoding?) {
        self.separator = separator
        self.limits = limits
        self.encoding = encoding
    }

    mutating func read(_ bytes: [UInt8], into rows: inout [CSV.Row]) throws(CSV.Failure) {
        let separator = separator.byte
        for byte in bytes {
            if state == .unquoted, byte > .quote, byte != separator, row.bytes < limits.maxRowBytes {
                cell.append(byte)
                (row.bytes, followsReturn) = (row.bytes + 1, false)
                continue
            }
            defer { followsReturn = byte == .carriageReturn }
            if followsReturn, byte == .lineFeed { continue }
            try take(byte == .carriageReturn ? .lineFeed : byte, into: &rows)
        }
    }

    mutating func finish(into rows: inout [CSV.Row]) throws(CSV.Failure) {
        guard state != .quoted else { throw .unclosedQuote(line: quoteLine) }
        try endRow(into: &rows)
    }

    private mutating func take(_ byte: UInt8, into rows: inout [CSV.Row]) throws(CSV.Failure) {
        guard byte >= .space || (0x09...0x0C).contains(byte) else { throw .notText(line: line) }
        row.bytes += 1
        guard row.bytes <= limits.maxRowBytes else { throw .rowTooLong(line: row.line, limit: limits.maxRowBytes) }
        switch (state, byte) {
        case (.quoted, .quote): state = .afterQuote
        case (.quoted, _), (.afterQuote, .quote):
            cell.append(byte)
            state = .quoted
        case (_, .lineFeed): try endRow(into: &rows)
        case _ where byte == separator.byte: try endCell()
        // A quote opens a quoted cell only at the cell's start. Elsewhere it is ordinary, as in `12" pipe`.
        case (.unquoted, .quote) where cell.reversed().allSatisfy({ $0 == .space }):
            (cell, state, quoteLine) = ([], .quoted, line)
        case (.unquoted, _): cell.append(byte)
        case (_, .space): state = .closed
        default: throw .textAfterQuote(line: line)
        }
        if byte == .lineFeed { line += 1 }
    }

    private mutating func endCell() throws(CSV.Failure) {
        guard cells.count < limits.maxColumns else { throw .tooManyColumns(line: row.line, limit: limits.maxColumns) }
        let utf8 =
            cell.allSatisfy { $0 < 0x80 }
            ? String(decoding: cell, as: UTF8.self) : String(validating: cell, as: UTF8.self)
        if encoding == nil, cell.contains(where: { $0 >= 0x80 }) { encoding = utf8 == nil ? .windows1252 : .utf8 }
        guard let text = encoding == .windows1252 ? String(bytes: cell, encoding: .windowsCP1252) : utf8 else {
            throw .badEncoding(encoding ?? .utf8, line: line)
        }
        cells.append(text)
        cell.removeAll(keepingCapacity: true)
        state = .unquoted
    }

    private mutating func endRow(into rows: inout [CSV.Row]) throws(CSV.Failure) {
        try endCell()
        if !cells.allSatisfy({ $0.allSatisfy(\.isWhitespace) }) { rows.append(CSV.Row(line: row.line, cells: cells)) }
        (cells, row) = ([], (line + 1, 0))
    }
}

extension UInt8 {
    fileprivate static let lineFeed = UInt8(ascii: "\n")
    fileprivate static let carriageReturn = UInt8(ascii: "\r")
    fileprivate static let quote = UInt8(ascii: "\"")
    fileprivate static let space = UInt8(ascii: " ")
}
