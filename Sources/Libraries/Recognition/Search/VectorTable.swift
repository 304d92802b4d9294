/// Many pictures' vectors in one piece of memory.
///
/// The compiler's own vectorisation of a loop over bytes is several times slower than the one that is written out here.
public struct VectorTable: Sendable {
    /// Sixteen signed bytes, two in each number.
    fileprivate typealias Block = SIMD8<Int16>

    /// A direction to score pictures by.
    public struct Query: Sendable {
        fileprivate let blocks: [(low: Block, high: Block)]
        fileprivate let scale: Float

        public init(_ direction: [Float]) {
            let vector = PictureVector(direction)
            blocks = VectorTable.blocks(of: vector).map { (($0 &<< 8) &>> 8, $0 &>> 8) }
            scale = vector.scale * direction.reduce(0) { $0 + $1 * $1 }.squareRoot()
        }
    }

    private static let blocksPerRow = PictureVector.length / 16

    private var blocks: [Block] = []
    private var scales: [Float] = []

    public init() {}

    public mutating func append(_ vector: PictureVector) {
        blocks += Self.blocks(of: vector)
        scales.append(vector.scale)
    }

    /// Returns the scalar product of each of these rows and the query.
    public func scores(ofRows rows: [Int], for query: Query) -> [Float] {
        blocks.withUnsafeBufferPointer { blocks in
            query.blocks.withUnsafeBufferPointer { factors in
                rows.map { row in
                    let scale = scales[row] * query.scale
                    var sums = SIMD4<Int32>.zero
                    for index in 0..<Self.blocksPerRow {
                        let (block, factor) = (blocks[row &* Self.blocksPerRow &+ index], factors[index])
                        // No byte is beyond ±127, so two products fit in 16 bits.
                        let products = ((block &<< 8) &>> 8) &* factor.low &+ (block &>> 8) &* factor.high
                        let pairs = unsafeBitCast(products, to: SIMD4<Int32>.self)
                        sums &+= ((pairs &<< 16) &>> 16) &+ (pairs &>> 16)
                    }
                    return Float(sums.wrappedSum()) * scale
                }
            }
        }
    }

    private static func blocks(of vector: PictureVector) -> [Block] {
        precondition(vector.bytes.count == PictureVector.length)
        return vector.bytes.withUnsafeBytes { bytes in
            (0..<blocksPerRow).map { bytes.loadUnaligned(fromByteOffset: 16 * $0, as: Block.self) }
        }
    }
}
