import Foundation

/// A UUID for one kind of thing, so that a photo's id cannot be passed where a report's is expected.
public struct Identifier<Subject>: Hashable, Sendable, TextCodable {
    /// The UUID in lower case.
    public let description: String

    public init(_ uuid: UUID = UUID()) { description = uuid.uuidString.lowercased() }

    public init?(_ text: String) {
        guard text.utf8.count == 36 else { return nil }
        // Checked by hand because `UUID` parses and prints many times more slowly, and every row has several ids.
        var hasCapitals = false
        for (offset, byte) in text.utf8.enumerated() {
            switch (offset, Unicode.Scalar(byte)) {
            case (8, let other), (13, let other), (18, let other), (23, let other): if other != "-" { return nil }
            case (_, "0"..."9"), (_, "a"..."f"): break
            case (_, "A"..."F"): hasCapitals = true
            default: return nil
            }
        }
        description = hasCapitals ? text.lowercased() : text
    }

    public static var expectation: String { "a UUID" }
}
