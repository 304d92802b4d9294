import SystemSupport

/// Finds metadata that follows a PNG's pixels, where libvips does not look.
struct PNGChunks {
    private static let signatureLength = 8
    /// The most chunks to scan. It is enough for 500 MB of pixels in libpng's 8 kB chunks.
    private static let maxChunks = 65_536
    private static let maxLength = 4 << 20

    let file: File

    func exif() throws -> [UInt8]? {
        try contents(ofType: "eXIf", after: "")
    }

    func xmp() throws -> [UInt8]? {
        // The keyword, then: not compressed, no language, no translation (XMP specification, part 3).
        try contents(ofType: "iTXt", after: "XML:com.adobe.xmp\0\0\0\0\0")
    }

    private func contents(ofType type: String, after prefix: String) throws -> [UInt8]? {
        let (headerLength, checksumLength) = (8, 4)
        var offset = Self.signatureLength
        for _ in 0..<Self.maxChunks {
            let header = try file.read(upTo: headerLength, at: offset)
            guard header.count == headerLength else { break }
            let length = header.bigEndianValue
            if header.suffix(4).elementsEqual(type.utf8), length <= Self.maxLength {
                let contents = try file.read(upTo: length, at: offset + headerLength)
                if contents.starts(with: prefix.utf8) { return Array(contents.dropFirst(prefix.utf8.count)) }
            }
            offset += headerLength + length + checksumLength
        }
        return nil
    }
}
