extension SeededRandom {
    /// The bytes with a few of them changed, dropped, repeated or replaced by one of `words`.
    public mutating func mutated(_ original: [UInt8], with words: [String]) -> [UInt8] {
        var bytes = original
        for _ in 0..<integer(in: 1...4) {
            let start = integer(in: 0...bytes.count)
            let range = start..<min(start + integer(in: 0...8), bytes.count)
            let replacements = [self.bytes(1), [], Array(bytes[range] + bytes[range]), Array(pick(words).utf8)]
            bytes.replaceSubrange(range, with: pick(replacements))
        }
        return bytes
    }

    public mutating func pieces(of bytes: [UInt8]) -> [[UInt8]] {
        var (rest, pieces) = (bytes[...], [[UInt8]]())
        while !rest.isEmpty {
            pieces.append(Array(rest.prefix(integer(in: 1...90))))
            rest = rest.dropFirst(pieces[pieces.count - 1].count)
        }
        return pieces
    }
}
