import Foundation

/// A perceptual hash: 64 bits that barely change when a picture is resized or recompressed.
///
/// Each says whether one of the coarsest cosine waves of the picture's brightness is above their median. The bits are
/// stored, so the way they are made is frozen.
public struct PerceptualHash: Hashable, Codable, Sendable {
    /// The side of the grey square that a picture is reduced to.
    static let side = 32
    private static let waves = (1...8).map { frequency in
        (0..<side).map { cos(Double((2 * $0 + 1) * frequency) * .pi / Double(2 * side)) }
    }

    public let bits: UInt64

    public init(bits: UInt64) { self.bits = bits }

    /// Hashes a grey square. Fails for a picture with too little detail to tell from others, such as a wall or a night.
    init?(greySquare samples: [UInt8]) {
        guard samples.count == Self.side * Self.side else { return nil }
        func strengths(_ line: [Double]) -> [Double] { Self.waves.map { zip($0, line).reduce(0) { $0 + $1.0 * $1.1 } } }
        let rows = (0..<Self.side).map { strengths(samples[$0 * Self.side..<($0 + 1) * Self.side].map(Double.init)) }
        let all = Self.waves.indices.flatMap { column in strengths(rows.map { $0[column] }) }
        let sorted = all.sorted()
        // Rounding to whole grey levels alone gives quartiles about 7 apart.
        guard sorted[48] - sorted[15] > 25 else { return nil }
        bits = all.reduce(0) { $0 << 1 | ($1 > sorted[31] ? 1 : 0) }
    }

    /// The Hamming distance: how many bits differ.
    public func distance(to other: PerceptualHash) -> Int { (bits ^ other.bits).nonzeroBitCount }
}
