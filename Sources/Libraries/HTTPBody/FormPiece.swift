/// A piece of a multipart or URL-encoded form.
public enum FormPiece: Sendable, Equatable {
    /// A field or a file begins.
    case part(name: String, fileName: String?)
    /// More of the part that began last.
    case bytes([UInt8])

    package var size: Int {
        switch self {
        case .part(let name, let fileName): 1 + name.utf8.count + (fileName?.utf8.count ?? 0)
        case .bytes(let bytes): bytes.count
        }
    }
}
