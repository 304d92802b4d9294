import Foundation

/// The strengths of a window's coarsest cosine waves, by their frequencies across and down.
///
/// Mirroring a picture only changes the sign of the odd waves, and a quarter turn also swaps the two frequencies.
struct Waves: Sendable {
    /// The highest sum of frequencies that a code covers: 27 waves.
    static let codeOrder = 6

    private static let coded = (0...codeOrder).flatMap { y in (0...codeOrder - y).map { (x: $0, y: y) } }.dropFirst()
        .map(\.self)
    private static let oddAcross = mask { $0.x % 2 == 1 }
    private static let oddDown = mask { $0.y % 2 == 1 }

    let count: Int
    let strengths: [Double]

    init(count: Int, strength: (_ x: Int, _ y: Int) -> Double) {
        self.count = count
        strengths = (0..<count * count).map { strength($0 % count, $0 / count) }
    }

    subscript(x: Int, y: Int) -> Double { strengths[y * count + x] }

    /// The signs of the coarsest waves, as a number that is the same however the picture is turned or mirrored.
    var code: Int {
        var (plain, swapped) = (0, 0)
        for (x, y) in Self.coded {
            plain = plain << 1 | (self[x, y] > 0 ? 1 : 0)
            swapped = swapped << 1 | (self[y, x] > 0 ? 1 : 0)
        }
        let flips = [0, Self.oddAcross, Self.oddDown, Self.oddAcross ^ Self.oddDown]
        return flips.reduce(.max) { min($0, plain ^ $1, swapped ^ $1) }
    }

    /// The codes with either sign for the two weakest waves, which the least change would flip.
    var likelyCodes: Set<Int> {
        func weight(_ wave: (x: Int, y: Int)) -> Double { abs(self[wave.x, wave.y]) * Double(wave.x + wave.y) }
        let weakest = Self.coded.sorted { weight($0) < weight($1) }
        return Set(
            [[], [weakest[0]], [weakest[1]], [weakest[0], weakest[1]]].map { flipped in
                Waves(count: count) { x, y in flipped.contains { $0 == (x, y) } ? -self[x, y] : self[x, y] }.code
            })
    }

    /// The waves that tell one scene from another. Finer ones are weaker in every photo, and so are amplified. Those
    /// that run along only one side are dropped, because any two fields under a sky share them.
    var detail: Waves { Waves(count: count) { x, y in x * y == 0 ? 0 : self[x, y] * hypot(Double(x), Double(y)) } }

    var length: Double { strengths.reduce(0) { $0 + $1 * $1 }.squareRoot() }

    /// Returns the highest correlation with `other` in any of its eight orientations, over the waves up to an order.
    func correlation(with other: Waves, upTo highest: Int = .max) -> Double {
        var (products, own, others) = ([Double](repeating: 0, count: 8), 0.0, 0.0)
        let count = min(count, other.count)
        for y in 0..<count {
            for x in 0..<count where x + y <= highest {
                own += self[x, y] * self[x, y]
                others += other[x, y] * other[x, y]
                for turn in 0..<8 {
                    let isFlipped = (x * (turn & 1) + y * (turn >> 1 & 1)) % 2 == 1
                    products[turn] += (isFlipped ? -1 : 1) * self[x, y] * (turn < 4 ? other[x, y] : other[y, x])
                }
            }
        }
        return own * others > 0 ? (products.max() ?? 0) / (own * others).squareRoot() : 0
    }

    private static func mask(_ isSet: ((x: Int, y: Int)) -> Bool) -> Int {
        coded.reduce(0) { $0 << 1 | (isSet($1) ? 1 : 0) }
    }
}
