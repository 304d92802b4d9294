import Formats
import SystemSupport
import TrigpointAPI
import TrigpointServices

/// The rows of a CSV or GeoJSON file, a piece of the file at a time.
///
/// Unchecked because one task reads it, awaiting each piece before the next. Every method blocks.
final class ImportSource: @unchecked Sendable {
    struct Row: Sendable {
        /// Of its line, or of its feature.
        let number: Int
        var cells: [String]
        /// A feature's point, which wins over any columns.
        var position: Coordinate?
        /// Why it cannot be read, worded to follow its name.
        var fault: String?
    }

    private static let pieceSize = 256 * 1024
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

    /// What people call a row of this file.
    var noun: String { isGeoJSON ? "Feature" : "Line" }

    var progress: Double { Double(offset) / Double(max(size, 1)) }

    /// Nil at the end.
    func next() throws -> [Row]? {
        guard !isAtEnd else { return nil }
        let isFirst = offset == 0
        var rows = try piece()
        if isFirst, !isGeoJSON {
            while rows.count <= Self.maxTitleRows, !isAtEnd { rows += try piece() }
            rows.removeFirst(try findHeadings(in: rows) + 1)
        }
        if isGeoJSON ? isAtEnd : isFirst { try columns.validate() }
        return rows
    }

    private func piece() throws -> [Row] {
        let bytes = try file.read(upTo: Self.pieceSize, at: offset)
        (offset, isAtEnd) = (offset + bytes.count, bytes.count < Self.pieceSize)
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

    /// Returns the index of their row. Those above it are titles.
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
