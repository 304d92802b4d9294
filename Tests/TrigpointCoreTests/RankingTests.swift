import TestRandom
import Testing
import TrigpointCore

struct RankingTests {
    private func score(hoursOld: Int = 0, votes: Int = 0, views: Int = 0, metres: Double? = 0) -> Double {
        let time = Timestamp(milliseconds: 1_800_000_000_000) + .hours(-hoursOld)
        return Ranking.standing(postedAt: time, netVotes: votes, views: views) - Ranking.penalty(distance: metres)
    }

    @Test func nearerNewerAndBetterLikedComesFirst() {
        #expect(score() > score(hoursOld: 1) && score() > score(metres: 1) && score(metres: 2e7) > score(metres: nil))
        #expect(score(votes: 1) > score() && score() > score(votes: -1))
        #expect(score(views: 100) > score() && score(votes: 1) > score(views: 1000))
        #expect(score(votes: .min).isFinite && score(votes: .max, views: .max).isFinite)
    }

    @Test func theDocumentedTradesHold() {
        #expect(abs(score(hoursOld: 24, votes: 1) - score()) < 1e-9)
        #expect(abs(score(hoursOld: 48) - score(metres: 500)) < 1e-9)
        #expect(abs(score(votes: 15, metres: 1500) - score()) < 1e-9)
    }

    @Test func noPointOfABoxIsNearerThanTheBox() throws {
        var random = SeededRandom(seed: 61)
        for _ in 0..<2000 {
            let (box, points) = try random.boxAndPointsInside()
            let reader = try place(random.numberOrEnd(in: -90...90), random.numberOrEnd(in: -180...180))
            for point in points { #expect(box.distance(from: reader) <= reader.distance(to: point) + 0.5) }
            #expect(box.distance(from: points[0]) < 0.001)
        }
    }

    @Test func aCellHoldsItsPointsAndACircleItsNeighbours() throws {
        var random = SeededRandom(seed: 62)
        for _ in 0..<2000 {
            let points = try random.boxAndPointsInside().points
            let grid = CellGrid(level: random.integer(in: 0...26))
            #expect(grid.bounds(of: CellGrid.key(of: points[0]) / grid.keysPerCell).distance(from: points[0]) < 0.001)
            let circle = BoundingBox(around: points[0], radius: points[0].distance(to: points[1]) + 0.5)
            #expect(circle.contains(points[1]))
        }
    }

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

    @Test func eachLookDiffersAndLeavesAlphaAlone() {
        let pixels: [UInt8] = [0, 0, 0, 7, 200, 90, 40, 7, 255, 255, 255, 7]
        let results = Look.allCases.map { look in
            var changed = pixels
            changed.withUnsafeMutableBufferPointer { look.apply(to: $0, bands: 4) }
            return changed
        }
        #expect(Set(results + [pixels]).count == 8)
        #expect(results.allSatisfy { [$0[3], $0[7], $0[11]] == [7, 7, 7] && $0[1] < $0[5] && $0[5] < $0[9] })
        #expect(results[1] == [0, 0, 0, 7, 106, 106, 106, 7, 255, 255, 255, 7])
    }
}
