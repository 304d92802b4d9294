/// A JPEG file with the size that its header states.
public struct JPEG: Sendable {
    public let width: Int
    public let height: Int
    let bytes: [UInt8]

    /// Reads the header. Fails unless it is a baseline or progressive JPEG of at most 8,000 pixels a side.
    public init?(_ bytes: [UInt8]) {
        func number(at offset: Int) -> Int { Int(bytes[offset]) << 8 | Int(bytes[offset + 1]) }
        var offset = 2
        while offset + 9 <= bytes.count, bytes[offset] == 0xFF {
            if (0xC0...0xC2).contains(bytes[offset + 1]) {
                (height, width, self.bytes) = (number(at: offset + 5), number(at: offset + 7), bytes)
                guard min(width, height) > 0, max(width, height) <= 8000 else { return nil }
                return
            }
            offset += 2 + number(at: offset + 2)
        }
        return nil
    }
}
