import Database
import Foundation
import TrigpointAPI

extension Row {
    /// Reads an area's `geometry`. `JSONDecoder` would take many times as long over a large one.
    mutating func outline() throws -> Outline? {
        var json: String = try self["geometry"]
        return try json.withUTF8(Outline.init(storedJSON:))
            ?? JSONDecoder().decode(MultiPolygon.self, from: Data(json.utf8)).outline
    }
}

extension Outline {
    /// Parses a MultiPolygon exactly as `NewArea` writes it. Fails for any other spelling.
    fileprivate init?(storedJSON json: UnsafeBufferPointer<UInt8>) {
        let opening = #"{"coordinates":"#.utf8
        var index = opening.count
        func skip(_ mark: Unicode.Scalar) -> Bool {
            guard index < json.count, json[index] == UInt8(ascii: mark) else { return false }
            index += 1
            return true
        }
        func list<Item>(of item: () -> Item?) -> [Item]? {
            guard skip("[") else { return nil }
            var items: [Item] = []
            repeat {
                guard let next = item() else { return nil }
                items.append(next)
            } while skip(",")
            return skip("]") ? items : nil
        }
        func number() -> Double? {
            let start = index
            while index < json.count, json[index] != UInt8(ascii: ","), json[index] != UInt8(ascii: "]") { index += 1 }
            return Double(String(decoding: UnsafeBufferPointer(rebasing: json[start..<index]), as: UTF8.self))
        }
        func corner() -> Coordinate? {
            guard skip("["), let east = number(), skip(","), let north = number(), skip("]") else { return nil }
            return Coordinate(latitude: north, longitude: east)
        }
        guard json.starts(with: opening), let polygons = list(of: { list { list(of: corner).flatMap(Ring.init) } })
        else { return nil }
        self.init(polygons: polygons)
    }
}
