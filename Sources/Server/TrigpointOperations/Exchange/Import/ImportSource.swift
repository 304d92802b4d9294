import Formats
import SystemSupport
import TrigpointAPI
import TrigpointServices

/// Reads the rows of a CSV or GeoJSON file in chunks.
///
/// It is `@unchecked Sendable` because one task reads it, a chunk at a time. Every method blocks the thread.
final class ImportSource: @unchecked Sendable {
    struct Row: Sendable {
        /// The line number in CSV, or the feature number in GeoJSON.
        let number: Int
        var cells: [String]
        /// A GeoJSON feature's point, which takes precedence over any columns.
        var position: Coordinate?
        /// Why the row cannot be read, worded to follow a name such as "Feature 3".
        var fault: String?
    }

    private static let chunkSize = 256 * 1024
    private static let (maxTitleRows, maxProperties) = (50, 1000)

    private(set) var columns: ColumnMap
    let isGeoJSON: Bool
    private let file: File
    private let size: Int
    private var (offset, featureCount) = (0, 0)
    private var isAtEnd = false
    private var (csv, geo) = (CSVReader(), GeoFileReader(isLenient: true))
    private var (propertyNames, propertyIndices) = ([String](), [String: Int]())

    init(path: String, columns: ColumnMap) throws {
        file = try File(reading: path)
        (size, self.columns) = (try file.size(), columns)
        let start = try file.read(upTo: 512).first { (0x21..<0x7F).contains($0) }
        isGeoJSON = start == UInt8(ascii: "{")
        guard start != UInt8(ascii: "<") else {
            throw Problem.unreadableFile("The file is XML. Save it as CSV or GeoJSON.")
        }
    }

    /// The word for a row of this file in messages.
    var noun: String { isGeoJSON ? "Feature" : "Line" }

    var progress: Double { Double(offset) / Double(max(size, 1)) }

    /// Returns the next chunk's rows, or nil at the end of the file.
    func next() throws -> [Row]? {
        guard !isAtEnd else { return nil }
        let isFirst = offset == 0
        var rows = try readChunk()
        if isFirst, !isGeoJSON {
            while rows.count <= Self.maxTitleRows, !isAtEnd { rows += try readChunk() }
            rows.removeFirst(try findHeadings(in: rows) + 1)
        }
        if isGeoJSON ? isAtEnd : isFirst { try columns.validate() }
        return rows
    }

    private func readChunk() throws -> [Row] {
        let bytes = try file.read(upTo: Self.chunkSize, at: offset)
        (offset, isAtEnd) = (offset + bytes.count, bytes.count < Self.chunkSize)
        do {
            guard isGeoJSON else {
                return try (csv.read(bytes) + (isAtEnd ? csv.finish() : [])).map {
                    Row(number: $0.line, cells: $0.cells)
                }
            }
            let rows = try (geo.read(bytes) + (isAtEnd ? geo.finish() : [])).map(row)
            columns.extend(to: propertyNames)
            return rows
        } catch let error where error is CSV.Failure || error is GeoFileError {
            throw Problem.unreadableFile(String(describing: error))
        }
    }

    /// Finds the header row and returns its index. Rows above it are titles.
    private func findHeadings(in rows: [Row]) throws -> Int {
        let maps = rows.prefix(Self.maxTitleRows).map { row in
            var map = columns
            map.extend(to: row.cells)
            return map
        }
        let filled = rows.prefix(maps.count).map { $0.cells.count { !$0.allSatisfy(\.isWhitespace) } }
        guard let widest = filled.max().flatMap(filled.firstIndex) else {
            throw Problem.unreadableFile("The file is empty.")
        }
        let index = maps.firstIndex(where: \.hasPosition) ?? widest
        columns = maps[index]
        guard columns.hasPosition || columns[.photo] != nil else {
            throw Problem.unreadableFile(
                "The file has no headings for a latitude and a longitude. Say which columns hold them.")
        }
        return index
    }

    private func row(of feature: GeoFeature) throws -> Row {
        featureCount += 1
        var row = Row(number: featureCount, cells: [], position: feature.points.first?.position, fault: feature.fault)
        if feature.points.count > 1 || !feature.lines.isEmpty || !feature.polygons.isEmpty {
            row.fault = "is not one point"
        }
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
