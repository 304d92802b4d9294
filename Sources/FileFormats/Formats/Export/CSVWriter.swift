import Foundation
import TrigpointCore

/// Writes CSV that Excel opens correctly: UTF-8 with a byte-order mark, and no text that it would run as a formula.
public struct CSVWriter: FeatureWriter {
    /// The column that holds, as JSON, the values that have no column of their own.
    public static let otherFieldsColumn = "other_fields"
    /// The name of the geometry column, which GDAL recognises.
    public static let shapeColumn = "WKT"

    public let closing = ""
    private let columns: [String]
    private let indices: [String: Int]
    private let usesSemicolons: Bool

    /// Creates a writer for these columns.
    ///
    /// - Parameter usesSemicolons: Semicolons and decimal commas, which Excel expects in much of Europe.
    public init(columns: [String], usesSemicolons: Bool = false) {
        (self.columns, self.usesSemicolons) = (columns, usesSemicolons)
        indices = Dictionary(zip(columns, 0...)) { first, _ in first }
    }

    public var opening: String { "\u{FEFF}" + line(columns.map(Self.cell)) }

    public func write(_ feature: FlatFeature, to text: inout String) {
        var (cells, leftOver) = (columns.map { _ in "" }, [String: String]())
        for case (let column, let value?) in feature.values {
            guard let index = indices[column] else {
                leftOver[column] = value.description
                continue
            }
            cells[index] =
                switch value {
                case .number: usesSemicolons ? value.description.replacing(".", with: ",") : value.description
                case .flag(let flag): String(flag)
                default: Self.cell(value.description)
                }
        }
        if let index = indices[Self.shapeColumn], let shape = feature.shape {
            cells[index] = Self.cell(Self.wellKnownText(shape))
        }
        if let index = indices[Self.otherFieldsColumn], !leftOver.isEmpty, let json = try? leftOver.fastJSONBytes() {
            cells[index] = Self.cell(String(decoding: json, as: UTF8.self))
        }
        text += line(cells)
    }

    private func line(_ cells: [String]) -> String { cells.joined(separator: usesSemicolons ? ";" : ",") + "\r\n" }

    /// Escapes a cell. It quotes both commas and semicolons, because a spreadsheet that splits at the wrong one could
    /// otherwise find a formula inside the text.
    private static func cell(_ text: String) -> String {
        let start = text.unicodeScalars.first { $0 > " " && ($0.isASCII || !$0.properties.isWhitespace) }
        let safe = start.map("=+-@＝＋－＠".unicodeScalars.contains) == true ? "'" + text : text
        let needsQuotes = safe.utf8.contains {
            $0 < 0x20 || $0 == UInt8(ascii: ",") || $0 == UInt8(ascii: ";") || $0 == UInt8(ascii: "\"")
        }
        guard needsQuotes else { return safe }
        var quoted = "\"".unicodeScalars
        for scalar in safe.unicodeScalars {
            if scalar == "\"" { quoted.append(scalar) }
            quoted.append(scalar)
        }
        return String(quoted) + "\""
    }

    private static func wellKnownText(_ shape: FlatFeature.Shape) -> String {
        func list<Item>(_ items: [Item], _ text: (Item) -> String) -> String {
            "(\(items.map(text).joined(separator: ", ")))"
        }
        func line(_ positions: [Coordinate]) -> String {
            list(positions) { "\($0.longitude.plainDegrees) \($0.latitude.plainDegrees)" }
        }
        return switch shape {
        case .point(let position): "POINT " + line([position])
        case .lines(let lines): "MULTILINESTRING " + list(lines) { line($0.asLine) }
        case .polygons(let outline): "MULTIPOLYGON " + list(outline.withRFC7946Winding) { list($0, line) }
        }
    }
}
