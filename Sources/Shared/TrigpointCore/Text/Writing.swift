extension Double {
    /// The number as text with 0 to 9 decimals and no exponent. A number that is too large for that is written as 0.
    public func fixed(_ decimals: Int) -> String {
        let scale = (0..<min(max(decimals, 0), 9)).reduce(Int64(1)) { scale, _ in scale * 10 }
        let units = Int64(exactly: (abs(self) * Double(scale)).rounded()) ?? 0
        let whole = (self < 0 && units > 0 ? "-" : "") + String(units / scale)
        return scale == 1 ? whole : whole + "." + Int(units % scale).padded(to: min(decimals, 9))
    }
}

extension Int {
    func padded(to width: Int) -> String {
        let digits = String(self)
        return String(repeating: "0", count: Swift.max(0, width - digits.utf8.count)) + digits
    }
}

extension [UInt8] {
    /// Appends the separator and the last `width` digits of a non-negative number. Several times as quick as joining
    /// strings.
    mutating func append(_ separator: Unicode.Scalar?, _ number: Int, width: Int = 2) {
        if let separator { append(UInt8(ascii: separator)) }
        var unit = (1..<width).reduce(1) { unit, _ in unit * 10 }
        while unit > 0 {
            append(UInt8(ascii: "0") + UInt8(number / unit % 10))
            unit /= 10
        }
    }
}
