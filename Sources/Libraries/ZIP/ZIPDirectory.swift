import SystemSupport

/// Compares a ZIP file's directory with the entries' own headers. libarchive takes a name from the header and `unzip`
/// from the directory, so a file that one has checked could be unpacked by the other under another name.
public enum ZIPDirectory {
    private static let endSignature: [UInt8] = [0x50, 0x4B, 5, 6]
    private static let locatorSignature: [UInt8] = [0x50, 0x4B, 6, 7]
    private static let (endBytes, zip64EndBytes, rowBytes, headerBytes) = (22, 56 + 20, 46, 30)

    /// Returns the names that only the directory has. Call it once `ZIPReader` has accepted the file. This blocks.
    public static func namesWithoutEntry(at path: String, maxDirectoryBytes: Int) throws -> [String] {
        let file = try File(reading: path)
        let tailStart = max(try file.size() - 65_535 - endBytes - zip64EndBytes, 0)
        let tail = try file.read(upTo: 65_535 + endBytes + zip64EndBytes, at: tailStart)
        guard let end = tail.indices.dropLast(endBytes - 1).last(where: { tail[$0...].starts(with: endSignature) })
        else {
            throw ZIPError(nil)
        }
        let isZIP64 = end >= zip64EndBytes && tail[(end - 20)...].starts(with: locatorSignature)
        let last = isZIP64 ? end - zip64EndBytes : end
        let (size, offset) =
            isZIP64
            ? (tail.number(last + 40, 8), tail.number(last + 48, 8))
            : (tail.number(end + 12, 4), tail.number(end + 16, 4))
        let start = tailStart + last - size
        guard size <= maxDirectoryBytes, start >= offset else { throw ZIPError(nil) }

        let rows = try file.read(upTo: size, at: start)
        var (row, names) = (0, [String]())
        while row + rowBytes <= rows.count {
            let name = rows.dropFirst(row + rowBytes).prefix(rows.number(row + 28, 2))
            let extra = Array(rows.dropFirst(name.endIndex).prefix(rows.number(row + 30, 2)))
            // Bytes before the archive shift every offset alike.
            let header = try file.read(
                upTo: headerBytes + name.count, at: start - offset + headerOffset(ofRowAt: row, in: rows, extra: extra))
            if header.number(26, 2) != name.count || !header.dropFirst(headerBytes).elementsEqual(name) {
                names.append(String(decoding: name, as: UTF8.self))
            }
            row += rowBytes + name.count + extra.count + rows.number(row + 32, 2)
        }
        return names
    }

    private static func headerOffset(ofRowAt row: Int, in rows: [UInt8], extra: [UInt8]) -> Int {
        let inZIP64 = 0xFFFF_FFFF
        guard rows.number(row + 42, 4) == inZIP64 else { return rows.number(row + 42, 4) }
        var field = 0
        while field + 4 <= extra.count, extra.number(field, 2) != 1 { field += 4 + extra.number(field + 2, 2) }
        return extra.number(field + 4 + 8 * [20, 24].count { rows.number(row + $0, 4) == inZIP64 }, 8)
    }
}

extension [UInt8] {
    /// Reads a little-endian number, of which missing bytes are 0. It is capped, so that sums cannot overflow.
    fileprivate func number(_ offset: Int, _ length: Int) -> Int {
        Int(Swift.min(dropFirst(offset).prefix(length).reversed().reduce(0) { $0 << 8 | UInt64($1) }, 1 << 56))
    }
}
