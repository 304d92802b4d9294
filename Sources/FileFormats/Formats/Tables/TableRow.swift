import TrigpointCore

/// A row of a CSV file or of a worksheet.
public struct TableRow: Hashable, Sendable {
    /// The line on which it starts, or its number in the sheet, counted from 1.
    public let line: Int
    /// The cells as they were written, including any spaces, but with Unix line ends and no other control characters.
    public let cells: [String]
}

/// The limits for one row of a table.
public struct TableLimits: Sendable {
    public var maxRowBytes: Int
    public var maxColumns: Int

    public init(maxRowBytes: Int = 1_000_000, maxColumns: Int = 1000) {
        self.maxRowBytes = maxRowBytes
        self.maxColumns = maxColumns
    }
}

extension String {
    /// The text without control characters other than tabs and line ends. Pasted text has them, unseen.
    ///
    /// A vertical tab is the line break of some programs, so it becomes one.
    var withoutStrayControls: String {
        guard utf8.contains(where: { $0 < 0x20 || $0 == 0x7F || $0 == 0xC2 }) else { return self }
        let scalars = unicodeScalars.lazy.map { $0 == "\u{B}" ? "\n" : $0 }
        return String(UnicodeScalarView(scalars.filter { !$0.isControl || $0 == "\n" || $0 == "\r" || $0 == "\t" }))
    }
}
