/// Reads fixed-width ASCII formats from left to right.
struct TextScanner {
    private var rest: ArraySlice<UInt8>

    init(_ text: String) { rest = Array(text.utf8)[...] }

    var isAtEnd: Bool { rest.isEmpty }

    /// Consumes the next character if it is one of `choices`.
    mutating func skip(oneOf choices: String) -> Bool {
        guard let next = rest.first, choices.utf8.contains(next) else { return false }
        rest.removeFirst()
        return true
    }

    mutating func digit() -> Int? {
        guard let next = rest.first, next >= UInt8(ascii: "0"), next <= UInt8(ascii: "9") else { return nil }
        return Int(rest.removeFirst() - UInt8(ascii: "0"))
    }

    mutating func number(digits: Int) -> Int? {
        var value = 0
        for _ in 0..<digits {
            guard let next = digit() else { return nil }
            value = value * 10 + next
        }
        return value
    }
}
