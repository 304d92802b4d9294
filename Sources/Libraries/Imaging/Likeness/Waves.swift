import Foundation

/// The strengths of a window's coarsest cosine waves, by their frequencies across and down.
///
/// Mirroring a picture only changes the sign of the odd waves, and a quarter turn also swaps the two frequencies.
struct Waves: Sendable {
    /// The highest sum of frequencies that a code covers: 27 waves.
    static let codeOrder = 6

    /// Each wave of a code, with its bit, and the bit that it has when the picture's sides are swapped.
    private static let coded: [(x: Int, y: Int, bit: Int, swappedBit: Int)] = {
        let waves = Array((0...codeOrder).flatMap { y in (0...codeOrder - y).map { [$0, y] } }.dropFirst().reversed())
        return waves.enumerated().map { ($1[0], $1[1], 1 << $0, 1 << (waves.firstIndex(of: $1.reversed()) ?? 0)) }
    }()
    private static let oddAcross = coded.reduce(0) { $0 | $1.x % 2 * $1.bit }
    private static let oddDown = coded.reduce(0) { $0 | $1.y % 2 * $1.bit }

    let count: Int
    let strengths: [Double]

    init(count: Int, strength: (_ x: Int, _ y: Int) -> Double) {
        self.count = count
        strengths = (0..<count * count).map { strength($0 % count, $0 / count) }
    }

    subscript(x: Int, y: Int) -> Double { strengths[y * count + x] }

    /// The signs of the coarsest waves, as a number that is the same however the picture is turned or mirrored. There
    /// are four, with either sign for the two weakest waves, which the least change would flip.
    var codes: [Int] {
        var (plain, swapped) = (0, 0)
        var weakest = (weight: Double.infinity, plain: 0, swapped: 0)
        var second = weakest
        for wave in Self.coded {
            let strength = self[wave.x, wave.y]
            if strength > 0 { (plain, swapped) = (plain | wave.bit, swapped | wave.swappedBit) }
            let weight = abs(strength) * Double(wave.x + wave.y)
            if weight < second.weight { second = (weight, wave.bit, wave.swappedBit) }
            if weight < weakest.weight { swap(&weakest, &second) }
        }
        return [
            Self.code(plain, swapped), Self.code(plain ^ weakest.plain, swapped ^ weakest.swapped),
            Self.code(plain ^ second.plain, swapped ^ second.swapped),
            Self.code(plain ^ weakest.plain ^ second.plain, swapped ^ weakest.swapped ^ second.swapped),
        ]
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

    /// Returns the least of the signs' eight orientations.
    private static func code(_ plain: Int, _ swapped: Int) -> Int {
        func least(_ signs: Int) -> Int {
            min(min(signs, signs ^ oddAcross), min(signs ^ oddDown, signs ^ oddAcross ^ oddDown))
        }
        return min(least(plain), least(swapped))
    }
}
