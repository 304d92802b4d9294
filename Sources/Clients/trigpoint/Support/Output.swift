import CommandLineSupport
import Foundation

extension Option {
    static let json = Option("json", "Print one JSON object a line.")
}

extension Terminal {
    static func result(json value: some Encodable) {
        let encoder = JSONEncoder()
        encoder.keyEncodingStrategy = .convertToSnakeCase
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        if let line = try? encoder.encode(value) { result(String(decoding: line, as: UTF8.self)) }
    }

    static func result(table rows: [[String]]) {
        let rows = rows.map { $0.map(\.printable) }
        let widths = rows.reduce(rows.first?.map(\.count) ?? []) { zip($0, $1).map { max($0, $1.count) } }
        for row in rows {
            let padded = zip(row.dropLast(), widths).map { $0 + String(repeating: " ", count: $1 - $0.count) }
            result((padded + row.suffix(1)).joined(separator: "  "))
        }
    }
}

extension Int {

    var asMegabytes: String { String(format: "%.1f MB", Double(self) / 1e6) }
}
