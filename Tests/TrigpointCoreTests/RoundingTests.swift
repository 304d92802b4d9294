import TestRandom
import Testing
import TrigpointCore

struct RoundingTests {
    @Test func aRoundedPositionIsNearAndTellsOnlyItsCell() throws {
        var random = SeededRandom(seed: 63)
        for _ in 0..<2000 {
            let (point, size) = (try random.boxAndPointsInside().points[0], random.pick([10, 500, 100_000]))
            let rounded = point.rounded(toMetres: size)
            #expect(point.distance(to: rounded) < 1.5 * Double(size))
            #expect(rounded.rounded(toMetres: size) == rounded)
        }
        let street = try (0..<100).map { try place(52.37, 4.89 + Double($0) / 68_000).rounded(toMetres: 500) }
        #expect(Set(street).count <= 2)
    }

}
