/// JSON text that is being written from left to right.
final class JSONOutput {
    struct NotFinite: Error {}

    // Checking for overlapping access would cost more than appending a byte does.
    @exclusivity(unchecked) private(set) var bytes: [UInt8] = []
    /// The closing bracket of each array and object that is open.
    @exclusivity(unchecked) private var closers: [UInt8] = []

    var depth: Int { closers.count }

    func open(_ opener: Unicode.Scalar, _ closer: Unicode.Scalar) {
        bytes.append(UInt8(ascii: opener))
        closers.append(UInt8(ascii: closer))
    }

    func close(to depth: Int) { while closers.count > depth { bytes.append(closers.removeLast()) } }

    /// Writes the comma and the key that precede a member of the container at `depth`.
    func beginMember(at depth: Int, key: String? = nil) {
        close(to: depth)
        if bytes.last != UInt8(ascii: "["), bytes.last != UInt8(ascii: "{") { bytes.append(UInt8(ascii: ",")) }
        guard let key else { return }
        write(key)
        bytes.append(UInt8(ascii: ":"))
    }

    func write(verbatim text: String) {
        var text = text
        text.withUTF8 { bytes.append(contentsOf: $0) }
    }

    func write(_ number: Double) throws {
        guard number.isFinite else { throw NotFinite() }
        write(verbatim: abs(number) < 1e15 && number == number.rounded() ? String(Int64(number)) : number.description)
    }

    func write(_ text: String) {
        let (quote, backslash) = (UInt8(ascii: "\""), UInt8(ascii: "\\"))
        var text = text
        bytes.append(quote)
        text.withUTF8 { utf8 in
            var start = 0
            for (index, byte) in utf8.enumerated() where byte < 0x20 || byte == quote || byte == backslash {
                bytes.append(contentsOf: utf8[start..<index])
                start = index + 1
                if byte >= 0x20 || byte == UInt8(ascii: "\n") {
                    bytes += [backslash, byte < 0x20 ? UInt8(ascii: "n") : byte]
                } else {
                    write(verbatim: (byte < 0x10 ? "\\u000" : "\\u00") + String(byte, radix: 16))
                }
            }
            bytes.append(contentsOf: UnsafeBufferPointer(rebasing: utf8[start...]))
        }
        bytes.append(quote)
    }
}
