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

extension Int {
    func padded(to width: Int) -> String {
        let digits = String(self)
        return String(repeating: "0", count: Swift.max(0, width - digits.utf8.count)) + digits
    }
}

extension [UInt8] {
    /// The last digits of a number that is not negative. Several times as quick as joining strings.
    mutating func append(_ separator: Unicode.Scalar?, _ number: Int, width: Int = 2) {
        if let separator { append(UInt8(ascii: separator)) }
        var unit = (1..<width).reduce(1) { unit, _ in unit * 10 }
        while unit > 0 {
            append(UInt8(ascii: "0") + UInt8(number / unit % 10))
            unit /= 10
        }
    }
}
