extension Double {
    /// Reads a number as people write it: `12.5`, `12,5`, `1 234,5`, `1,234.5` or `−3`.
    ///
    /// A lone point is always the decimal one. A lone comma before three digits, as in `1,234`, is refused.
    public init(typed text: String) throws(ValidationError) {
        var rest = Array(text.trimmed.unicodeScalars)[...]
        let isNegative = rest.first == "-" || rest.first == "−"
        if isNegative || rest.first == "+" { rest.removeFirst() }

        var (groups, marks): ([[Int]], [Unicode.Scalar]) = ([[]], [])
        for scalar in rest {
            if let digit = scalar.digit {
                groups[groups.count - 1].append(digit)
            } else if ".,'’ \u{A0}\u{2009}\u{202F}".unicodeScalars.contains(scalar) {
                marks.append(scalar)
                groups.append([])
            } else {
                throw .notANumber
            }
        }
        guard groups.contains(where: { !$0.isEmpty }) else { throw .notANumber }
        if marks == [","], groups.areThousands {
            let (whole, fraction) = (groups[0].map { String($0) }.joined(), groups[1].map { String($0) }.joined())
            throw .ambiguous(text.trimmed, numbers: whole + fraction, "\(whole).\(fraction)")
        }

        var fraction: [Int] = []
        if let last = marks.last, last == "." || last == ",", !marks.dropLast().contains(last) {
            fraction = groups.removeLast()
            marks.removeLast()
        }
        guard marks.isEmpty || marks.allSatisfy({ $0 == marks[0] }) && groups.areThousands else { throw .notANumber }
        let magnitude = try Self(whole: groups.flatMap { $0 }, fraction: fraction)
        self = isNegative && magnitude != 0 ? -magnitude : magnitude
    }

    /// Builds a number from its digits. Both sides of the division are exact, so the result is the nearest double.
    private init(whole: [Int], fraction: [Int]) throws(ValidationError) {
        var fraction = fraction
        while fraction.last == 0 { fraction.removeLast() }
        let digits = (whole + fraction).drop { $0 == 0 }
        guard digits.count <= 15, fraction.count <= 22 else { throw .tooManyDigits }
        self = digits.reduce(0.0) { $0 * 10 + Double($1) } / fraction.reduce(1.0) { scale, _ in scale * 10 }
    }
}

extension [[Int]] {
    /// Whether these runs of digits can be a whole number, cut into thousands.
    fileprivate var areThousands: Bool {
        guard let first, (1...3).contains(first.count), first[0] != 0 else { return false }
        return dropFirst().allSatisfy { $0.count == 3 }
    }
}
