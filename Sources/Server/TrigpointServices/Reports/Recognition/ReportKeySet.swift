/// A set of reports, with one bit for each key.
struct ReportKeySet: Sendable {
    private var words: [UInt64]

    init(upTo last: Int64) { words = Array(repeating: 0, count: Int(last / 64) + 1) }

    func contains(_ key: Int64) -> Bool { key >> 6 < words.count && words[Int(key >> 6)] & bit(key) != 0 }
    mutating func insert(_ key: Int64) { words[Int(key >> 6)] |= bit(key) }
    mutating func remove(_ key: Int64) { words[Int(key >> 6)] &= ~bit(key) }

    private func bit(_ key: Int64) -> UInt64 { 1 &<< UInt64(truncatingIfNeeded: key) }
}
