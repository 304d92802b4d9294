/// Splits UTF-8 into rows.
struct CSVParser: Sendable {
    private enum State { case unquoted, quoted, afterQuote, closed }

    let separator: CSV.Separator
    private(set) var line = 1

    private let limits: TableLimits
    private var state = State.unquoted
    private var cell: [UInt8] = []
    private var cells: [String] = []
    private var row = (line: 1, bytes: 0)
    private var quoteLine = 1
    private var followsReturn = false

    init(separator: CSV.Separator, limits: TableLimits) {
        self.separator = separator
        self.limits = limits
    }

    mutating func read(_ bytes: [UInt8], into rows: inout [TableRow]) throws(CSV.Failure) {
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

    mutating func finish(into rows: inout [TableRow]) throws(CSV.Failure) {
        guard state != .quoted else { throw .unclosedQuote(line: quoteLine) }
        try endRow(into: &rows)
    }

    private mutating func take(_ byte: UInt8, into rows: inout [TableRow]) throws(CSV.Failure) {
        guard byte != 0 else { throw .notText(line: line) }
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
        case _ where byte <= .space: state = .closed
        default: throw .textAfterQuote(line: line)
        }
        if byte == .lineFeed { line += 1 }
    }

    private mutating func endCell() throws(CSV.Failure) {
        guard cells.count < limits.maxColumns else { throw .tooManyColumns(line: row.line, limit: limits.maxColumns) }
        if cell.allSatisfy({ $0 &- 0x20 < 0x5F }) {
            cells.append(String(decoding: cell, as: UTF8.self))
        } else {
            guard let text = String(validating: cell, as: UTF8.self) else { throw .notText(line: line) }
            cells.append(text.withoutStrayControls)
        }
        cell.removeAll(keepingCapacity: true)
        state = .unquoted
    }

    private mutating func endRow(into rows: inout [TableRow]) throws(CSV.Failure) {
        try endCell()
        if !cells.allSatisfy({ $0.allSatisfy(\.isWhitespace) }) { rows.append(TableRow(line: row.line, cells: cells)) }
        (cells, row) = ([], (line + 1, 0))
    }
}

extension UInt8 {
    fileprivate static let lineFeed = UInt8(ascii: "\n")
    fileprivate static let carriageReturn = UInt8(ascii: "\r")
    fileprivate static let quote = UInt8(ascii: "\"")
    fileprivate static let space = UInt8(ascii: " ")
}
