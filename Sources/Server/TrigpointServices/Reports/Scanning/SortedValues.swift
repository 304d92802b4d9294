import Database
import Foundation

/// One column of a block: its distinct values in order, each with the rows that have it. A test then costs only as much
/// as it finds.
///
/// Values are bytes, and compare as the database compares them. Numbers are encoded so that they sort likewise.
struct SortedValues: Sendable {
    /// Follows each value. It is a space, so that no match of a word can span two values.
    private static let separator = UInt8(ascii: " ")

    /// The values, each with its separator, and then a zero for `strstr`.
    private var bytes: [UInt8] = []
    /// Where each value starts in `bytes`, and where its rows start in `rows`. Both have one more entry, for the end.
    private var (valueStarts, rowStarts): ([Int], [Int32]) = ([0], [0])
    private var rows: [Int32] = []

    var byteCount: Int { bytes.capacity + 8 * valueStarts.capacity + 4 * (rowStarts.capacity + rows.capacity) }

    /// Returns the rows with a value between the two, inclusive. Nil leaves an end open.
    func rows(from least: DatabaseValue?, to most: DatabaseValue?) -> ArraySlice<Int32> {
        let start = least.map { count(below: $0, orEqual: false) } ?? 0
        let end = most.map { count(below: $0, orEqual: true) } ?? rowStarts.count - 1
        return rows[Int(rowStarts[start])..<Int(rowStarts[max(start, end)])]
    }

    /// Visits the rows of each value that contains the word.
    func forRows(containing word: String, _ visit: (ArraySlice<Int32>) -> Void) {
        bytes.withUnsafeBytes { bytes in
            guard let start = bytes.baseAddress?.assumingMemoryBound(to: CChar.self) else { return }
            word.withCString { word in
                var next = 0
                while next < valueStarts.count - 1, let match = strstr(start + valueStarts[next], word) {
                    while valueStarts[next] <= UnsafePointer(match) - start { next += 1 }
                    visit(rows(of: next - 1))
                }
            }
        }
    }

    /// Visits each text with its rows.
    func forEachText(_ visit: (String, ArraySlice<Int32>) -> Void) {
        for index in 0..<valueStarts.count - 1 {
            visit(
                String(decoding: bytes[valueStarts[index]..<valueStarts[index + 1] - 1], as: UTF8.self), rows(of: index)
            )
        }
    }

    private func rows(of index: Int) -> ArraySlice<Int32> { rows[Int(rowStarts[index])..<Int(rowStarts[index + 1])] }

    private func count(below limit: DatabaseValue, orEqual: Bool) -> Int {
        Self.withBytes(of: limit) { limit in
            bytes.withUnsafeBytes { bytes in
                var (low, high) = (0, valueStarts.count - 1)
                while low < high {
                    let middle = (low + high) / 2
                    let value = Value(bytes: .init(rebasing: bytes[valueStarts[middle]..<valueStarts[middle + 1] - 1]))
                    let isBelow = orEqual ? value <= Value(bytes: limit) : value < Value(bytes: limit)
                    if isBelow { low = middle + 1 } else { high = middle }
                }
                return low
            }
        }
    }

    private static func withBytes<Result>(of value: DatabaseValue, _ body: (UnsafeRawBufferPointer) -> Result) -> Result
    {
        switch value {
        case .null: return body(UnsafeRawBufferPointer(start: nil, count: 0))
        case .text(var text): return text.withUTF8 { body(UnsafeRawBufferPointer($0)) }
        case .integer(let number): return withBytes(of: .real(Double(number)), body)
        case .real(let number):
            // Adding zero turns -0 into 0.
            let bits = (number + 0).bitPattern
            return withUnsafeBytes(of: (number < 0 ? ~bits : bits | 1 << 63).bigEndian, body)
        }
    }

    private struct Value: Hashable, Comparable {
        let bytes: UnsafeRawBufferPointer

        static func == (left: Self, right: Self) -> Bool { left.order(against: right) == 0 }
        static func < (left: Self, right: Self) -> Bool { left.order(against: right) < 0 }
        func hash(into hasher: inout Hasher) { hasher.combine(bytes: bytes) }

        private func order(against other: Self) -> Int {
            guard let left = bytes.baseAddress, let right = other.bytes.baseAddress else {
                return bytes.count - other.bytes.count
            }
            let order = Int(memcmp(left, right, min(bytes.count, other.bytes.count)))
            return order != 0 ? order : bytes.count - other.bytes.count
        }
    }
}

extension SortedValues {
    /// Collects a column's values, in any order.
    struct Builder {
        private var bytes: [UInt8] = []
        private var entries: [(range: Range<Int>, row: Int32)] = []

        mutating func add(_ value: DatabaseValue, row: Int32) {
            if case .null = value { return }
            let start = bytes.count
            SortedValues.withBytes(of: value) { bytes.append(contentsOf: $0) }
            entries.append((start..<bytes.count, row))
        }

        mutating func add(wordsOf text: DatabaseValue, row: Int32) {
            var start = bytes.count
            SortedValues.withBytes(of: text) { bytes.append(contentsOf: $0) }
            bytes.append(SortedValues.separator)
            for index in start..<bytes.count where bytes[index] == SortedValues.separator || bytes[index] == 0 {
                if index > start { entries.append((start..<index, row)) }
                start = index + 1
            }
        }

        func sorted() -> SortedValues {
            bytes.withUnsafeBytes { bytes in
                var groups: [Value: [Int32]] = [:]
                for (range, row) in entries {
                    groups[Value(bytes: .init(rebasing: bytes[range])), default: []].append(row)
                }

                var column = SortedValues()
                column.bytes.reserveCapacity(groups.keys.reduce(1) { $0 + $1.bytes.count + 1 })
                column.valueStarts.reserveCapacity(groups.count + 1)
                column.rowStarts.reserveCapacity(groups.count + 1)
                column.rows.reserveCapacity(entries.count)
                for (value, rows) in groups.sorted(by: { $0.key < $1.key }) {
                    column.bytes.append(contentsOf: value.bytes)
                    column.bytes.append(SortedValues.separator)
                    column.rows += rows
                    column.valueStarts.append(column.bytes.count)
                    column.rowStarts.append(Int32(column.rows.count))
                }
                column.bytes.append(0)
                return column
            }
        }
    }
}
