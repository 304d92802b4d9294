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

/// Many pictures' vectors in one piece of memory.
public struct VectorTable: Sendable {
    /// A direction to score pictures by, in 16-bit numbers, which processors multiply eight at a time.
    public struct Query: Sendable {
        fileprivate let values: [Int16]
        fileprivate let scale: Float

        /// - Parameter direction: Must have `PictureVector.length` numbers.
        public init(_ direction: [Float]) {
            precondition(direction.count == PictureVector.length)
            // With this limit, no sum overflows 32 bits.
            let scale = max(direction.map(abs).max() ?? 0, 1e-9) / 16_000
            (values, self.scale) = (direction.map { Int16(($0 / scale).rounded()) }, scale)
        }
    }

    private var bytes: [Int8] = []
    private var scales: [Float] = []

    public init() {}

    public var count: Int { scales.count }

    public mutating func append(_ vector: PictureVector) {
        precondition(vector.bytes.count == PictureVector.length)
        bytes += vector.bytes
        scales.append(vector.scale)
    }

    /// Returns the scalar product of a row and the query.
    public func score(ofRow row: Int, for query: Query) -> Float {
        let scale = scales[row] * query.scale
        return bytes.withUnsafeBufferPointer { bytes in
            query.values.withUnsafeBufferPointer { values in
                var sum: Int32 = 0
                let start = row &* PictureVector.length
                for index in 0..<PictureVector.length { sum &+= Int32(bytes[start &+ index]) &* Int32(values[index]) }
                return Float(sum) * scale
            }
        }
    }
}
