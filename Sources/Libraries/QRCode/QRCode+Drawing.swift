// Both drawings bring their own black and white, because not every reader copes with a dark theme's inverted code.
extension QRCode {
    public var svg: String {
        let squares = rows.enumerated().flatMap { y, row in
            row.indices.filter { row[$0] }.map { x in "M\(x) \(y)h1v1h-1z" }
        }
        return """
            <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 \(rows.count) \(rows.count)" \
            shape-rendering="crispEdges"><rect width="100%" height="100%" fill="#fff"/>\
            <path d="\(squares.joined())"/></svg>
            """
    }

    /// Lines of block characters, each of which holds two rows so that the code comes out square.
    public func terminalLines(coloured: Bool) -> [String] {
        stride(from: 0, to: rows.count, by: 2).map { y in
            let blocks = zip(rows[y], rows[min(y + 1, rows.count - 1)]).map { upper, lower in
                upper ? (lower ? "█" : "▀") : (lower ? "▄" : " ")
            }.joined()
            return coloured ? "\u{1B}[38;5;16;48;5;231m\(blocks)\u{1B}[0m" : blocks
        }
    }
}
