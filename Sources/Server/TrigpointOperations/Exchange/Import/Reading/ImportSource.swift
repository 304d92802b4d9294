import Formats
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// Reads the rows of a table or of a GeoJSON file in chunks.
///
/// It is `@unchecked Sendable` because one task reads it, a chunk at a time. Every method blocks the thread.
final class ImportSource: @unchecked Sendable {
    struct Row: Sendable {
        /// The line number in CSV, the row number in a sheet, or the feature number in GeoJSON.
        let number: Int
        var cells: [String]
        /// A GeoJSON feature's point, which takes precedence over any columns.
        var position: Coordinate?
        /// Why the row cannot be read, worded to follow a name such as "Feature 3".
        var fault: String?
    }

    private static let maxProperties = 1000
    private static let outboxOpening = Array(#"{"format":"trigpoint-outbox""#.utf8)

    private(set) var columns: ColumnMap
    /// Nil for GeoJSON.
    private let table: TableReader?
    private let text: TextChunks
    private let size: Int
    private var geo = GeoFileReader()
    private var featureCount = 0
    private var (hasBegun, isAtEnd) = (false, false)
    private var (propertyNames, propertyIndices) = ([String](), [String: Int]())

    init(path: String, options: FileOptions, columns: ColumnMap, scratchPath: String) throws {
        let file = try File(reading: path)
        guard try file.read(upTo: Self.outboxOpening.count) != Self.outboxOpening else {
            throw Problem.unreadableFile(
                "The file is a phone's saved outbox. "
                    + "Import it on the command line, with “trigpoint import FILE --project NAME”."
            )
        }
        let markup = try GeoFileReader.markup(of: file)
        guard !markup.isXML else { throw Problem.unreadableFile("The file is XML. Save it as CSV, .xlsx or GeoJSON.") }
        (size, text, self.columns) = (try file.size(), TextChunks(file, encoding: options.table.encoding), columns)
        self.columns.hasOwnPositions = markup.isJSON
        self.columns.positions = try options.positionParser()
        table =
            markup.isJSON
            ? nil : try Problem.reading { try TableReader(file, options: options.table, scratchPath: scratchPath) }
        guard markup.isJSON else { return }
        var geoOptions = try Problem.reading {
            try GeoFileReader.Options(for: file, encoding: options.table.encoding, crs: options.crs)
        }
        geoOptions.isLenient = true
        geo = GeoFileReader(options: geoOptions)
    }

    /// The word for a row of this file in messages.
    var noun: String { table?.rowNoun ?? "Feature" }
    var sheets: [String] { table?.sheets ?? [] }
    var warning: String? { table?.warning }
    var progress: Double { table?.progress ?? Double(text.offset) / Double(max(size, 1)) }

    /// Returns the next chunk's rows, or nil at the end of the file.
    func next() throws -> [Row]? {
        try Problem.reading {
            guard let table else { return try nextFeatures() }
            defer { hasBegun = true }
            return try (hasBegun ? table.next() : firstRows(of: table))?.map { Row(number: $0.line, cells: $0.cells) }
        }
    }

    /// Finds the headings, and returns the rows that have been read below them. Rows above them are titles.
    private func firstRows(of table: TableReader) throws -> [TableRow] {
        var rows: [TableRow] = []
        while rows.count <= 2 * ColumnSample.maxTitleRows, let more = try table.next() { rows += more }
        guard let index = ColumnSample.headerIndex(in: rows, isHeader: columns.isHeader) else {
            throw Problem.unreadableFile("The file is empty.", needs: sheets.count > 1 ? Parameter.sheet.name : nil)
        }
        let data = Array(rows[(index + 1)...])
        columns.extend(to: ColumnSample.columns(headed: rows[index].cells, rows: data.lazy.map(\.cells)))
        try columns.validate()
        return data
    }

    private func nextFeatures() throws -> [Row]? {
        guard !isAtEnd else { return nil }
        let bytes = try text.next()
        isAtEnd = bytes == nil
        let rows = try (bytes.map { try geo.read($0) } ?? geo.finish()).map(row)
        if propertyNames.count > columns.headings.count {
            columns.extend(to: ColumnSample.columns(headed: propertyNames, rows: rows.lazy.map(\.cells)))
        }
        if isAtEnd { try columns.validate() }
        return rows
    }

    private func row(of feature: GeoFeature) throws -> Row {
        featureCount += 1
        var row = Row(number: featureCount, cells: [], position: feature.points.first?.position, fault: feature.fault)
        if feature.points.count > 1 || !feature.lines.isEmpty || !feature.polygons.isEmpty {
            row.fault = "is not one point"
        }
        // Programs write 0, 0 when they have no position.
        if row.position?.latitude == 0, row.position?.longitude == 0 { row.position = nil }
        var properties = feature.properties
        if !properties.keys.contains(where: { $0.lowercased() == "id" }) { properties["id"] = feature.id }
        for (name, value) in properties.sorted(by: { $0.key < $1.key }) {
            let index = propertyIndices[name] ?? propertyNames.count
            if index == propertyNames.count {
                guard index < Self.maxProperties else {
                    throw Problem.unreadableFile(
                        "The features have more than \(Self.maxProperties) different properties.")
                }
                propertyIndices[name] = index
                propertyNames.append(name)
            }
            row.cells += repeatElement("", count: max(index + 1 - row.cells.count, 0))
            row.cells[index] = value
        }
        return row
    }
}
