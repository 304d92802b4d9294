import CQREncode

/// A QR code, with the light margin that readers need around it.
public struct QRCode: Sendable {
    private static let margin = 4

    /// The squares, row by row from the top. True is dark.
    let rows: [[Bool]]

    /// Encodes the text. Fails if it is empty or too long for a code.
    public init?(_ text: String) {
        let bytes = Array(text.utf8)
        guard let code = QRcode_encodeData(Int32(clamping: bytes.count), bytes, 0, QR_ECLEVEL_M) else { return nil }
        defer { QRcode_free(code) }
        let symbol = 0..<Int(code.pointee.width)
        let whole = -Self.margin..<symbol.count + Self.margin
        rows = whole.map { y in
            whole.map { x in
                symbol.contains(x) && symbol.contains(y) && code.pointee.data[y * symbol.count + x] & 1 == 1
            }
        }
    }
}
