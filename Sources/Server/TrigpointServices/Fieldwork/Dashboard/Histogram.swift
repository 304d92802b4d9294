/// Counts how often each number occurs. Numbers that lie close together are counted in an array, which is several
/// times as fast as a dictionary.
struct Histogram {
    private var slots: [(number: Int64, count: Int)]
    private let mask: Int64
    /// The counts of numbers whose slot was taken.
    private var overflow: [Int64: Int] = [:]

    /// - Parameter slotBits: Up to 2 to this power consecutive numbers each get a slot.
    init(slotBits: Int = 13) { (slots, mask) = (Array(repeating: (0, 0), count: 1 << slotBits), 1 << slotBits - 1) }

    @inline(__always) mutating func add(_ number: Int64) {
        let index = Int(number & mask)
        if slots[index].number == number {
            slots[index].count += 1
        } else if slots[index].count == 0 {
            slots[index] = (number, 1)
        } else {
            overflow[number, default: 0] += 1
        }
    }

    mutating func add(_ number: Int64, times: Int) { overflow[number, default: 0] += times }

    var counts: [Int64: Int] {
        overflow.merging(slots.lazy.filter { $0.count > 0 }.map { ($0, $1) }, uniquingKeysWith: +)
    }
}
