import Database
import Foundation
import TrigpointAPI

extension Row {
    /// Reads the column `fields`. Simple values bypass `JSONDecoder`, which would take a fifth of a long list's time.
    package mutating func fields() throws -> [String: FieldValue] {
        let json: String = try self["fields"]
        return try [String: FieldValue](plainJSON: json)
            ?? JSONDecoder().decode([String: FieldValue].self, from: Data(json.utf8))
    }
}

extension [String: FieldValue] {
    /// Parses a compact JSON object of strings and numbers. Returns nil for anything else, such as a list or an escape.
    init?(plainJSON json: String) {
        var json = json
        guard let values = json.withUTF8(Self.values) else { return nil }
        self = values
    }

    private static func values(in json: UnsafeBufferPointer<UInt8>) -> Self? {
        var (values, index) = (Self(), 0)
        func skip(_ mark: Unicode.Scalar) -> Bool {
            guard index < json.count, json[index] == UInt8(ascii: mark) else { return false }
            index += 1
            return true
        }
        func read(while belongs: (Unicode.Scalar) -> Bool) -> String {
            let start = index
            while index < json.count, belongs(Unicode.Scalar(json[index])) { index += 1 }
            return String(decoding: UnsafeBufferPointer(rebasing: json[start..<index]), as: UTF8.self)
        }
        func restOfText() -> String? {
            let text = read { $0 != "\"" && $0 != "\\" }
            return skip("\"") ? text : nil
        }
        guard skip("{") else { return nil }
        while !skip("}") {
            guard values.isEmpty || skip(","), skip("\""), let key = restOfText(), skip(":") else { return nil }
            let value =
                skip("\"") ? restOfText().map(FieldValue.text) : Double(read { "-"..."9" ~= $0 }).map(FieldValue.number)
            guard let value else { return nil }
            values[key] = value
        }
        return values
    }
}
