/// Reads UTF-8 CSV as RFC 4180 describes it and as spreadsheets save it, in pieces of any size. Empty rows are left
/// out.
///
///     var reader = CSVReader()
///     while let bytes = try await nextChunk() { for row in try reader.read(bytes) { use(row) } }
///     for row in try reader.finish() { use(row) }
///
/// It holds one row, or the start of the file while it works out the separator. After a failure it cannot be reused.
public struct CSVReader: Sendable {
    private static let sampleSize = 16_384

    private let limits: TableLimits
    private let givenSeparator: CSV.Separator?
    private var sample: [UInt8] = []
    private var parser: CSVParser?

    /// Creates a reader.
    ///
    /// - Parameter separator: Nil takes it from Excel's `sep=` line, or else from the first rows.
    public init(separator: CSV.Separator? = nil, limits: TableLimits = TableLimits()) {
        self.givenSeparator = separator
        self.limits = limits
    }

    /// The separator in use. It is known once a row has been returned.
    public var separator: CSV.Separator? { parser?.separator }

    /// Reads the next bytes, and returns the rows that they complete.
    public mutating func read(_ bytes: [UInt8]) throws(CSV.Failure) -> [TableRow] {
        guard parser == nil else { return try parse(bytes) }
        let room = Self.sampleSize - sample.count
        sample += bytes.prefix(room)
        return sample.count < Self.sampleSize ? [] : try begin() + parse(Array(bytes.dropFirst(room)))
    }

    /// Returns the rows that are left at the end of the file.
    public mutating func finish() throws(CSV.Failure) -> [TableRow] {
        var rows = parser == nil ? try begin() : []

        try parser?.finish(into: &rows)
        return rows
    }

    private mutating func parse(_ bytes: [UInt8]) throws(CSV.Failure) -> [TableRow] {
        var rows: [TableRow] = []
        try parser?.read(bytes, into: &rows)
        return rows
    }

    private mutating func begin() throws(CSV.Failure) -> [TableRow] {
        let byteOrderMark = "\u{FEFF}".utf8
        var text = sample.starts(with: byteOrderMark) ? Array(sample.dropFirst(byteOrderMark.count)) : sample
        sample = []
        let declared = try Self.takeDeclaredSeparator(from: &text)

        var rows: [TableRow] = []
        parser = CSVParser(
            separator: givenSeparator ?? declared ?? likeliestSeparator(in: text), limits: limits)
        try parser?.read(text, into: &rows)
        return rows
    }

    /// Removes and parses Excel's `sep=` line. It leaves the line end, so that lines keep their numbers.
    private static func takeDeclaredSeparator(from text: inout [UInt8]) throws(CSV.Failure) -> CSV.Separator? {
        let line = text.prefix { $0 != UInt8(ascii: "\n") && $0 != UInt8(ascii: "\r") }
        let words = String(decoding: line.filter { $0 != UInt8(ascii: "\"") }, as: UTF8.self).lowercased().utf8
        guard words.starts(with: "sep=".utf8), Set(words.dropFirst(4)).count == 1 else { return nil }
        guard let separator = CSV.Separator.allCases.first(where: { $0.byte == words.last }) else {
            throw .unknownSeparator
        }
        text.removeFirst(line.count)
        return separator
    }

    /// The separator that gives most rows the same number of cells. A comma loses a tie, as it may be a decimal comma.
    private func likeliestSeparator(in text: [UInt8]) -> CSV.Separator {
        var best = (separator: CSV.Separator.comma, rows: 0)
        for separator in [CSV.Separator.tab, .semicolon, .comma] {
            var (trial, rows) = (CSVParser(separator: separator, limits: limits), [TableRow]())
            // A wrong separator can fail early, and then scores fewer rows.
            if (try? trial.read(text, into: &rows)) != nil { try? trial.finish(into: &rows) }
            // A tab at the end of each line separates nothing.
            guard rows.contains(where: { $0.cells.count { !$0.allSatisfy(\.isWhitespace) } > 1 }) else { continue }
            let widths = Dictionary(grouping: rows.map(\.cells.count).filter { $0 > 1 }) { $0 }
            if let agreeing = widths.values.map(\.count).max(), agreeing > best.rows { best = (separator, agreeing) }
        }
        return best.separator
    }
}
