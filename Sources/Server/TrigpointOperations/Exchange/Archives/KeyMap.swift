/// The keys that a table's rows have got in the store, by their keys in an archive. Both ascend.
struct KeyMap: Sendable {
    /// Rows that are consecutive in both.
    private(set) var runs: [(old: ClosedRange<Int64>, offset: Int64)] = []

    /// The highest key in the store, or 0.
    var lastKey: Int64 { runs.last.map { $0.old.upperBound + $0.offset } ?? 0 }

    mutating func append(_ old: Int64, as new: Int64) {
        if let last = runs.last, last.old.upperBound == old - 1, last.offset == new - old {
            runs[runs.count - 1].old = last.old.lowerBound...old
        } else {
            runs.append((old...old, new - old))
        }
    }

    subscript(old: Int64) -> Int64? {
        var (low, high) = (0, runs.count)
        while low < high {
            let middle = (low + high) / 2
            if runs[middle].old.upperBound < old { low = middle + 1 } else { high = middle }
        }
        return runs.dropFirst(low).first.flatMap { $0.old.contains(old) ? old + $0.offset : nil }
    }
}
