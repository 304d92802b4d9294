import Foundation
import SystemSupport
import TrigpointCore

/// A row of a GeoNames dump such as `cities15000.txt`.
public struct GeoName: Hashable, Sendable {
    public let name: String
    /// The name in other languages and spellings, with commas between them.
    public let otherNames: String
    public let position: Coordinate
    /// An ISO 3166 code of two letters.
    public let country: String
    public let population: Int
    /// The IANA name of its time zone, or an empty text.
    public let timeZone: String

    /// Reads a tab-separated dump, skipping rows without a position. Blocks the calling thread.
    public static func read(from file: File) throws -> [GeoName] {
        var (names, unfinished) = ([GeoName](), [UInt8]())
        try file.forEachChunk { chunk in
            unfinished = (unfinished + chunk).withUnsafeBytes { bytes in
                let lines = split(bytes, at: "\n")
                names += lines.dropLast().compactMap(GeoName.init)
                return lines.last.map(Array.init) ?? []
            }
        }
        return names + [unfinished.withUnsafeBytes(GeoName.init)].compactMap(\.self)
    }

    private init?(line: UnsafeRawBufferPointer) {
        let columns = split(line, at: "\t")
        func text(_ column: Int) -> String { String(decoding: columns[column], as: UTF8.self) }
        guard columns.count > 14, let latitude = Double(text(4)), let longitude = Double(text(5)),
            let position = Coordinate(latitude: latitude, longitude: longitude)
        else { return nil }
        (name, self.position, country, population) = (text(1), position, text(8), Int(text(14)) ?? 0)
        (otherNames, timeZone) = (text(3), columns.count > 17 ? text(17) : "")
    }
}

/// Splits bytes at a separator. It uses `memchr`, because most of a dump's bytes lie in one long column.
private func split(_ bytes: UnsafeRawBufferPointer, at separator: Unicode.Scalar) -> [UnsafeRawBufferPointer] {
    guard var start = bytes.baseAddress else { return [] }
    let end = start + bytes.count
    var pieces: [UnsafeRawBufferPointer] = []
    while let found = UnsafeRawPointer(memchr(start, Int32(separator.value), end - start)) {
        pieces.append(UnsafeRawBufferPointer(start: start, count: found - start))
        start = found + 1
    }
    return pieces + [UnsafeRawBufferPointer(start: start, count: end - start)]
}
