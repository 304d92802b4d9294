import Foundation

/// What a picture shows, as a direction with a signed byte for each dimension.
public struct PictureVector: Sendable {
    public static let length = 768

    let bytes: [Int8]

    public init(_ values: [Float]) {
        let scale = 127 / max(values.map(abs).max() ?? 0, .leastNormalMagnitude * 128)
        bytes = values.map { Int8(($0 * scale).rounded()) }
    }

    public init?(base64: String) {
        guard let data = Data(base64Encoded: base64), data.count == Self.length else { return nil }
        bytes = data.withUnsafeBytes { Array($0.bindMemory(to: Int8.self)) }
    }

    public var base64: String { bytes.withUnsafeBytes { Data($0).base64EncodedString() } }

    /// The direction, with a length of 1.
    public var values: [Float] {
        let scale = scale
        return bytes.map { Float($0) * scale }
    }

    /// What the bytes are multiplied by to give a length of 1.
    var scale: Float { 1 / max(Float(bytes.reduce(0 as Int32) { $0 &+ Int32($1) &* Int32($1) }).squareRoot(), 1) }
}
