/// Reads a line or a polygon in Tiny Well-Known Binary with whole coordinates and no optional parts.
///
/// - Returns: The line, or the polygon's rings. Nil for anything else.
public func twkbLines(in bytes: [UInt8]) -> [[(x: Int, y: Int)]]? {
    var rest = bytes[...]
    func unsigned() -> Int? {
        var value = 0
        for shift in stride(from: 0, to: 35, by: 7) {
            guard let byte = rest.popFirst() else { return nil }
            value |= Int(byte & 0x7F) << shift
            if byte < 0x80 { return value }
        }
        return nil
    }
    func signed() -> Int? { unsigned().map { ($0 >> 1) ^ -($0 & 1) } }

    let (line, polygon): (UInt8, UInt8) = (2, 3)
    guard let type = rest.popFirst(), type == line || type == polygon, rest.popFirst() == 0,
        let lineCount = type == line ? 1 : unsigned()
    else { return nil }
    var (lines, x, y) = ([[(x: Int, y: Int)]](), 0, 0)
    for _ in 0..<lineCount {
        guard let count = unsigned() else { return nil }
        var points: [(x: Int, y: Int)] = []
        for _ in 0..<count {
            guard let across = signed(), let up = signed() else { return nil }
            (x, y) = (x + across, y + up)
            points.append((x, y))
        }
        lines.append(points)
    }
    return lines
}
