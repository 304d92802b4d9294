/// Turns UTF-16 into UTF-8, in pieces that may end within a character.
struct UTF16Transcoder: Sendable {
    private let isBigEndian: Bool
    private var firstByte: UInt8?
    private var leadSurrogate: UInt16?

    /// Detects UTF-16 by a byte order mark, or by two first characters whose high bytes are zero. Fails otherwise.
    init?(recognising start: [UInt8]) {
        let zeros = start.prefix(4).map { $0 == 0 }
        if start.starts(with: [0xFE, 0xFF]) || zeros == [true, false, true, false] {
            isBigEndian = true
        } else if start.starts(with: [0xFF, 0xFE]) || zeros == [false, true, false, true] {
            isBigEndian = false
        } else {
            return nil
        }
    }

    var isBetweenCharacters: Bool { firstByte == nil && leadSurrogate == nil }

    /// Converts the next bytes. A lone surrogate becomes an invalid byte, so that the parser reports it with its line.
    mutating func utf8(from bytes: [UInt8]) -> [UInt8] {
        var text: [UInt8] = []
        for byte in bytes {
            guard let first = firstByte.take() else {
                firstByte = byte
                continue
            }
            let unit = isBigEndian ? UInt16(first) << 8 | UInt16(byte) : UInt16(byte) << 8 | UInt16(first)
            if let lead = leadSurrogate.take() {
                if let pair = String(validating: [lead, unit], as: UTF16.self) {
                    text += pair.utf8
                    continue
                }
                text.append(0xFF)
            }
            if UTF16.isLeadSurrogate(unit) {
                leadSurrogate = unit
            } else {
                text += Unicode.Scalar(unit).map { Array($0.utf8) } ?? [0xFF]
            }
        }
        return text
    }
}
