import Foundation
import TestRandom
import Testing

@testable import Imaging

struct LikenessTests {
    /// A sky above a field, with random blots on it.
    private struct Scene {
        let blots: [(x: Double, y: Double, radius: Double, brightness: Double)]

        init(using random: inout SeededRandom, blots count: Int = 40) {
            blots = (0..<count).map { _ in
                (
                    .random(in: 0...1, using: &random), .random(in: 0...1, using: &random),
                    .random(in: 0.02...0.1, using: &random), .random(in: -25...25, using: &random)
                )
            }
        }

        /// - Parameter cuts: The fractions cut from the left, right, top and bottom.
        /// - Parameter turn: One of the eight orientations.
        func square(cuts: [Double] = [0, 0, 0, 0], turn: Int = 0) -> GreySquare {
            let side = GreySquare.side
            return GreySquare(
                samples: (0..<side * side).map { index in
                    var (u, v) = (
                        (Double(index % side) + 0.5) / Double(side), (Double(index / side) + 0.5) / Double(side)
                    )
                    (u, v) = (turn & 1 == 0 ? u : 1 - u, turn & 2 == 0 ? v : 1 - v)
                    if turn >= 4 { swap(&u, &v) }
                    let (x, y) = (cuts[0] + u * (1 - cuts[0] - cuts[1]), cuts[2] + v * (1 - cuts[2] - cuts[3]))
                    let blotted = blots.reduce(0) {
                        $0 + $1.brightness * exp(-pow(hypot(x - $1.x, y - $1.y) / $1.radius, 2))
                    }
                    return UInt8(clamping: Int(128 - 50 * tanh((y - 0.4) * 20) + blotted))
                })
        }
    }

    @Test func aTurnedAndCroppedCopyMatchesItsOwnSceneAndNoOther() throws {
        var random = SeededRandom(seed: 5)
        let scenes = (0..<8).map { _ in Scene(using: &random) }
        let originals = try scenes.map { try #require(Likeness.describing($0.square())) }
        for (turn, scene) in scenes.enumerated() {
            let cuts = (0..<4).map { _ in random.pick([0, 0.15, .random(in: 0...0.15, using: &random)]) }
            let search = LikenessSearch(in: scene.square(cuts: cuts, turn: turn))
            let stored = try #require(Likeness(base64: originals[turn].likeness.base64))
            #expect(search.matches(stored, foundBy: Array(originals[turn].codes)), "\(cuts), turn \(turn)")
            // Even a scene that shares a code is told apart.
            #expect(!search.matches(originals[(turn + 1) % 8].likeness, foundBy: search.codes.suffix(300)))
        }
    }

    @Test func anOriginalFindsItsEarlierCrop() throws {
        var random = SeededRandom(seed: 6)
        let scene = Scene(using: &random)
        let crop = try #require(Likeness.describing(scene.square(cuts: [0.15, 0.04, 0.09, 0.15], turn: 5)))
        #expect(LikenessSearch(in: scene.square()).matches(crop.likeness, foundBy: Array(crop.codes)))
    }

    @Test func aBareHorizonIsNotCompared() {
        var random = SeededRandom(seed: 7)
        #expect(Likeness.describing(Scene(using: &random, blots: 0).square()) == nil)
    }

    /// Stores hold these values. If this fails, undo the change, or add a migration that indexes every photo again.
    @Test func theCodesNeverChange() {
        let square = GreySquare(samples: (0..<4096).map { (index: Int) in UInt8((index * index / 900) % 251) })
        #expect(Likeness.describing(square)?.codes == [13_549_091, 13_549_155, 28_095_406, 28_095_470])
        #expect(Likeness.describing(square)?.likeness.base64.dropFirst(20).prefix(24) == "AAAB+AcBCQr+8woM7gwD7/0A")
    }
}
