/// The length limits of text that people write, in Unicode scalars.
public enum TextLimit {
    public static let title = 200
    /// The limit of a description, a note or a field's value.
    public static let text = 10_000
}

extension String {
    /// Returns the text, or throws if it is too long or has control characters other than tabs and line ends.
    public func checked(maxLength: Int) throws(ValidationError) -> String {
        if utf8.count <= maxLength, isTidyASCII { return self }
        guard unicodeScalars.count <= maxLength else { throw .tooLong(limit: maxLength) }
        guard !unicodeScalars.contains(where: { $0.isControl && $0 != "\n" && $0 != "\r" && $0 != "\t" }) else {
            throw .controlCharacters
        }
        return self
    }

    /// A key that is equal for texts that differ only in letter case and spacing.
    public var ignoringCaseAndSpacing: String {
        isTidyASCII ? lowercasedASCII : lowercased().split { $0.isSpace }.joined(separator: " ")
    }

    /// Whether the text is printable ASCII with only single spaces between words. Such text needs no Unicode tables,
    /// which would dominate an import's time.
    public var isTidyASCII: Bool {
        var (text, previous) = (self, UInt8(ascii: " "))
        return text.withUTF8 { bytes in
            for byte in bytes {
                guard byte >= 0x20, byte < 0x7F, byte != 0x20 || previous != 0x20 else { return false }
                previous = byte
            }
            return previous != 0x20 || bytes.isEmpty
        }
    }

    private var lowercasedASCII: String {
        guard utf8.contains(where: { $0 &- 0x41 < 26 }) else { return self }
        return String(decoding: utf8.map { $0 &- 0x41 < 26 ? $0 | 0x20 : $0 }, as: UTF8.self)
    }

    var trimmed: String {
        var text = drop { $0.isSpace }
        while text.last?.isSpace == true { text.removeLast() }
        return String(text)
    }
}

extension Character {
    /// Whether the character is white space. `isWhitespace` would add 20 kB of Unicode tables to the field app.
    package var isSpace: Bool {
        switch unicodeScalars.first?.value ?? 0 {
        case 0x09...0x0D, 0x20, 0x85, 0xA0, 0x1680, 0x2000...0x200A, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000: true
        default: false
        }
    }
}

extension Unicode.Scalar {
    public var isControl: Bool { value < 0x20 || (0x7F..<0xA0).contains(value) }

    var digit: Int? { (0x30...0x39).contains(value) ? Int(value - 0x30) : nil }
}
