import Foundation
import Testing

/// The dimensions and metadata in a JPEG's header.
struct JPEGHeader {
    private(set) var width = 0
    private(set) var height = 0
    /// Whether the header has a comment, or any application segment other than JFIF.
    private(set) var hasMetadata = false

    init(_ data: Data) throws {
        let bytes = Array(data)
        try #require(bytes.starts(with: [0xFF, 0xD8]), "\(String(decoding: data.prefix(200), as: UTF8.self))")
        func number(at offset: Int) -> Int { Int(bytes[offset]) << 8 | Int(bytes[offset + 1]) }
        let (frames, startOfScan): (ClosedRange<UInt8>, UInt8) = (0xC0...0xC2, 0xDA)
        var offset = 2
        while case let marker = bytes[offset + 1], marker != startOfScan {
            if frames.contains(marker) { (height, width) = (number(at: offset + 5), number(at: offset + 7)) }
            if marker > 0xE0 { hasMetadata = true }
            offset += 2 + number(at: offset + 2)
        }
    }

    var longSide: Int { max(width, height) }
}
