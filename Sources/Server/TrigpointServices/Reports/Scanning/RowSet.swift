/// A set of a block's rows, with one bit for each.
struct RowSet: Sendable {
    private var words: [UInt64]

    init(noneOf rowCount: Int) { words = Array(repeating: 0, count: (rowCount + 63) / 64) }

    init(allOf rowCount: Int) {
        words = Array(repeating: .max, count: (rowCount + 63) / 64)
        if rowCount % 64 != 0 { words[words.count - 1] = 1 << UInt64(rowCount % 64) - 1 }
    }

    var count: Int { words.reduce(0) { $0 + $1.nonzeroBitCount } }
    var isEmpty: Bool { words.allSatisfy { $0 == 0 } }
    var byteCount: Int { 8 * words.count }

    func contains(_ row: Int) -> Bool { words[row >> 6] & (1 &<< UInt64(truncatingIfNeeded: row)) != 0 }

    mutating func insert(_ rows: some Sequence<Int32>) {
        words.withUnsafeMutableBufferPointer { words in
            for row in rows { words[Int(row >> 6)] |= 1 &<< UInt64(truncatingIfNeeded: row) }
        }
    }

    mutating func formIntersection(_ other: RowSet) {
        for index in words.indices { words[index] &= other.words[index] }
    }
    mutating func formUnion(_ other: RowSet) { for index in words.indices { words[index] |= other.words[index] } }
    mutating func subtract(_ other: RowSet) { for index in words.indices { words[index] &= ~other.words[index] } }

    /// Visits the rows in ascending order.
    @inline(__always) func each(_ visit: (Int) throws -> Void) rethrows {
        for (index, var bits) in words.enumerated() {
            while bits != 0 {
                try visit(index << 6 | bits.trailingZeroBitCount)
                bits &= bits &- 1
            }
        }
    }

    @inline(__always) mutating func keep(where isKept: (Int) -> Bool) {
        for index in words.indices {
            var (bits, kept) = (words[index], UInt64(0))
            while bits != 0 {
                let bit = bits.trailingZeroBitCount
                kept |= (isKept(index << 6 | bit) ? 1 : 0) &<< UInt64(bit)
                bits &= bits &- 1
            }
            words[index] = kept
        }
    }
}
