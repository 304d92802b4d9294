/// An unguessable string that grants something to whoever presents it. Store only its `digest`.
///
/// It does not print itself, so that it cannot reach a log by accident.
public struct Secret: Sendable, CustomStringConvertible {
    public let revealed: String

    public init(presented: String) { revealed = presented }

    /// Creates a secret of 192 bits from the system's secure generator.
    public static func generate(prefix: String = "") -> Secret {
        Secret(presented: prefix + hexadecimal(randomBytes(count: 24)))
    }

    /// The hash to store. A fast hash is enough: unlike a password, a random secret is in no dictionary.
    public var digest: SHA256Digest { SHA256Digest(of: revealed) }
    public var description: String { "<secret>" }
}

public func randomBytes(count: Int) -> [UInt8] {
    var generator = SystemRandomNumberGenerator()
    return (0..<count).map { _ in generator.next() }
}
