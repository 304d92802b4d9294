import Formats
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// All the rows of an uploaded table that is small enough to hold in memory.
package struct TableContents: Sendable {
    package static let maxBytes = 20_000_000
    /// The limit for the cells in memory, which a compressed workbook could make huge.
    private static let maxCellBytes = 100_000_000

    package private(set) var rows: [TableRow] = []
    package let sheets: [String]
    package let separator: CSV.Separator?
    /// The word for a row in messages.
    package let rowNoun: String
    let warning: String?

    /// Reads the file. This blocks the thread.
    init(_ received: FileSource.Received, options: FileOptions, maxRows: Int, in folder: DataFolder) throws {
        let reader = try Problem.reading {
            try TableReader(received.open(), options: options.table, scratchPath: folder.newIncomingPath())
        }
        var size = 0
        while let more = try Problem.reading(reader.next) {
            rows += more
            size += more.reduce(0) { sum, row in
                row.cells.reduce(sum + row.cells.capacity * MemoryLayout<String>.stride) { $0 + $1.utf8.count }
            }
            guard rows.count <= maxRows + ColumnSample.maxTitleRows, size <= Self.maxCellBytes else {
                throw Problem.unreadableFile(
                    "The file has more than \(maxRows.counting("row")) or \(Self.maxCellBytes.asByteCount) of cells. Split it."
                )
            }
        }
        (sheets, separator, rowNoun, warning) = (reader.sheets, reader.separator, reader.rowNoun, reader.warning)
    }

    /// The cells of the row that most likely holds the headings.
    package var headings: [String] {
        ColumnSample.headerIndex(in: rows, isHeader: PositionLayout.isNamed).map { rows[$0].cells } ?? []
    }
}

/// Reads tables for pages that show them before anything is imported.
package struct Tables: Sendable {
    private static let maxRows = 200_000

    let store: Store

    package func contents(
        of source: FileSource, options: FileOptions, in slug: String, needing role: Role, as caller: Caller
    ) async throws -> TableContents {
        _ = try await store.read { try $0.projects.find(slug, for: caller, needing: role) }
        let received = try await source.receive(into: store.folder, upTo: TableContents.maxBytes)
        let memory = try await store.memory.reserveForFile()
        defer { memory.release() }
        return try await onDiskThread {
            try TableContents(received, options: options, maxRows: Self.maxRows, in: store.folder)
        }
    }
}
