/// Whether JSON text nests arrays and objects more than `limit` deep. Ask before decoding, which recurses.
public func isJSONNested(_ bytes: some Sequence<UInt8>, deeperThan limit: Int) -> Bool {
    var (depth, isInString, isEscaped) = (0, false, false)
    for byte in bytes {
        if isEscaped {
            isEscaped = false
        } else if byte == UInt8(ascii: "\"") {
            isInString.toggle()
        } else if isInString {
            isEscaped = byte == UInt8(ascii: "\\")
        } else if byte == UInt8(ascii: "[") || byte == UInt8(ascii: "{") {
            depth += 1
            if depth > limit { return true }
        } else if byte == UInt8(ascii: "]") || byte == UInt8(ascii: "}") {
            depth -= 1
        }
    }
    return false
}
