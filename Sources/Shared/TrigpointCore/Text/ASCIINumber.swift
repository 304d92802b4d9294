extension ArraySlice<UInt8> {
    /// A decimal number as instruments write it: perhaps a sign, digits and a point, with spaces around them.
    var decimal: Double? {
        var rest = trimmingSpaces
        let isNegative = rest.first == UInt8(ascii: "-")
        if isNegative || rest.first == UInt8(ascii: "+") { rest.removeFirst() }
        var (value, scale, hasPoint) = (0.0, 1.0, false)
        for byte in rest {
            if byte == UInt8(ascii: "."), !hasPoint {
                hasPoint = true
            } else if let digit = Unicode.Scalar(byte).digit {
                value = value * 10 + Double(digit)
                if hasPoint { scale *= 10 }
            } else {
                return nil
            }
        }
        guard rest.count > (hasPoint ? 1 : 0), rest.count <= 20 else { return nil }
        return (isNegative ? -value : value) / scale
    }

    /// The number if it is an integer from 0 to a million, or else nil.
    var wholeNumber: Int? { decimal.flatMap { (0...1e6).contains($0) ? Int(exactly: $0) : nil } }

    var trimmingSpaces: Self {
        var rest = drop { $0 <= UInt8(ascii: " ") }
        while let last = rest.last, last <= UInt8(ascii: " ") { rest.removeLast() }
        return rest
    }

    func equals(_ text: String) -> Bool { elementsEqual(text.utf8) }
}
