import Foundation

/// A UUID that names one kind of thing, so that a photo's id cannot be passed for a report's.
public struct Identifier<Subject>: Hashable, Sendable, TextCodable {
    /// In lower case.
    public let description: String

    public init(_ uuid: UUID = UUID()) { description = uuid.uuidString.lowercased() }

    public init?(_ text: String) {
        guard text.utf8.count == 36 else { return nil }
        // Every row that is read has several, and `UUID` takes many times as long to parse and to print one.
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
