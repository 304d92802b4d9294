import Foundation
import TrigpointCore

/// Reads OMM as CSV, in which CelesTrak offers the objects that are too new for TLEs.
///
/// Each row is written as a TLE, because that is what the API and the phones use. Drag is left out, as Core ignores it.
struct OMMTable {
    private let columns: [String: Int]

    static func sets(in file: [UInt8]) throws(FormatError) -> [ElementSet] {
        var reader = CSVReader()
        let all: [TableRow]
        do { all = try reader.read(file) + reader.finish() } catch { throw error.error(in: .utf8) }
        let rows = all.drop { !$0.cells.contains { $0.ommKeyword == "MEANMOTION" } }
        guard let headings = rows.first?.cells.map(\.ommKeyword) else {
            throw FormatError("The file has no column MEAN_MOTION. OMM is read only as CSV.")
        }
        let table = OMMTable(columns: Dictionary(zip(headings, 0...)) { first, _ in first })
        // Files that were joined repeat their headings.
        return try rows.filter { $0.cells.map(\.ommKeyword) != headings }.map(table.set)
    }

    private func set(in row: TableRow) throws(FormatError) -> ElementSet {
        let id = Int(try number("NORAD_CAT_ID", in: row, within: 0...999_999_999))
        let catalogue = Self.catalogueField(id)
        let first = "1 \(catalogue)U          \(try epochField(in: row))  .00000000  00000+0  00000+0 0  999"
        let second = try String(
            format: " %8.4f %8.4f %07.0f %8.4f %8.4f %11.8f    0",
            number("INCLINATION", in: row, within: 0...180), number("RA_OF_ASC_NODE", in: row, within: 0...360),
            number("ECCENTRICITY", in: row, within: 0...0.999_999_9) * 1e7,
            number("ARG_OF_PERICENTER", in: row, within: 0...360), number("MEAN_ANOMALY", in: row, within: 0...360),
            number("MEAN_MOTION", in: row, within: 0.001...20))
        let name = try cell("OBJECT_NAME", in: row).split(whereSeparator: \.isNewline).joined(separator: " ")
        let lines = [
            "0 \(name.isEmpty ? String(id) : name)", Self.checked(first), Self.checked("2 \(catalogue)\(second)"),
        ]
        guard var set = try? ElementSet.all(in: Array(lines.joined(separator: "\n").utf8)).first else {
            throw FormatError("Line \(row.line) is not a valid element set.")
        }
        set.noradID = id
        return set
    }

    private func cell(_ heading: String, in row: TableRow) throws(FormatError) -> String {
        guard let index = columns[heading.ommKeyword] else { throw FormatError("The file has no column \(heading).") }
        return row.cells.dropFirst(index).first?.trimmingCharacters(in: .whitespacesAndNewlines) ?? ""
    }

    private func number(_ heading: String, in row: TableRow, within range: ClosedRange<Double>) throws(FormatError)
        -> Double
    {
        // Only the catalogue number can have thousands, so in the others a comma is a decimal one.
        let (text, isWhole) = (try cell(heading, in: row), heading == "NORAD_CAT_ID")
        let value = isWhole ? Int(text).map { Double($0) } : Double(text.replacing(",", with: "."))
        guard let value, range.contains(value) else {
            throw FormatError("Line \(row.line) has no valid \(heading): “\(text.prefix(40))”.")
        }
        return value.magnitude
    }

    /// The epoch as a year of two digits and a day with its fraction.
    private func epochField(in row: TableRow) throws(FormatError) -> String {
        let text = try cell("EPOCH", in: row)
        guard let epoch = Timestamp(text) ?? Timestamp(text + "Z"),
            case let year = LocalTime(epoch, at: .utc).date.year, (1957...2056).contains(year),
            let newYear = Timestamp("\(year)-01-01T00:00:00Z")
        else {
            throw FormatError(
                "Line \(row.line) has no EPOCH such as 2026-12-31T14:30:00: “\(text.prefix(40))”. Use the file as it was downloaded."
            )
        }
        let days: Double = (epoch - newYear) / Duration.days(1)
        return String(format: "%02d%012.8f", Int32(year % 100), days + 1)
    }

    /// From 100,000 on, a letter stands for the first two digits. Numbers beyond the letters are written as zero.
    private static func catalogueField(_ id: Int) -> String {
        let leading = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ".dropFirst(id / 10_000).first
        return leading.map { String($0) + String(format: "%04d", Int32(id % 10_000)) } ?? "00000"
    }

    private static func checked(_ line: String) -> String {
        line + String(line.compactMap(\.wholeNumberValue).reduce(0, +) % 10)
    }
}
