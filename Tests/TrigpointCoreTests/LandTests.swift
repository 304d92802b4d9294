import TestRandom
import Testing
import TrigpointCore

struct LandTests {
    private func corners(_ metres: [(Double, Double)], at origin: Coordinate) -> [Coordinate] {
        metres.map { LocalPlane(at: origin).coordinate(.init(east: $0.0, north: $0.1)) }
    }

    private func walk(_ metres: [(Double, Double)], accuracy: Double? = nil) throws -> PathShape {
        PathShape(
            try corners(metres, at: place(52, 179.9995)).map {
                PathPoint(position: $0, time: Timestamp(milliseconds: 0), accuracy: accuracy)
            })
    }

    @Test func geodesicsHaveTheirKnownLengths() throws {
        #expect(abs(try Geodesic(from: place(0, 0), to: place(90, 0)).length - 10_001_965.729) < 0.001)
        let alongEquator = try Geodesic(from: place(0, 179.5), to: place(0, -179.5))
        #expect(abs(alongEquator.length - 111_319.491) < 0.001 && alongEquator.bearing == 90)
        #expect(try Geodesic(from: place(5, 5), to: place(5, 5)).length == 0)
        #expect(abs(try Geodesic(from: place(0.1, 0), to: place(-0.1, 180)).length / 20_003_931 - 1) < 0.001)
    }

    @Test func aSquareWithAHoleMeasuresTheSameAnywhereAndEitherWayRound() throws {
        var random = SeededRandom(seed: 1)
        for _ in 0..<200 {
            let origin = try place(random.number(in: -80...80), random.numberOrEnd(in: -180...180))
            let rings = try [100.0, 20].map { side in
                let square = corners([(-side, -side), (side, -side), (side, side), (-side, side)], at: origin)
                return try #require(Ring(random.pick([square, square.reversed()])))
            }
            let outline = try #require(Outline(polygons: [rings]))
            #expect(abs(outline.area - 38_400) < 0.1 && abs(outline.perimeter - 960) < 0.01)
            let spots = corners([(0, 0), (50, 0), (130, 0)], at: origin)
            #expect(spots.map(outline.contains) == [false, true, false])
            #expect(spots.map(outline.bounds.contains) == [true, true, false])
            let way = try #require(Target.area(outline).way(from: spots[2]))
            #expect(abs(way.length - 30) < 0.01 && abs(way.bearing - 270) < 0.1)
            #expect(
                [270, 90].map { Target.area(outline).angle(from: spots[2], offHeading: $0).rounded() } == [0, 107])
        }
    }

    @Test(arguments: [89.0, -89]) func aRingCanCircleAPole(latitude: Double) throws {
        let outline = Outline(try #require(Ring((0..<360).map { try place(latitude, Double($0)) })))
        #expect(abs(outline.area / (.pi * 111_693.9 * 111_693.9) - 1) < 0.001)
        #expect(try [1.005, 0.99].map { outline.contains(try place(latitude * $0, 17.5)) } == [true, false])
    }

    @Test func aWalkHasAnAreaOrACauseForHavingNone() throws {
        let square = [(0.0, 0.0), (100, 0), (100, 100), (0, 100)]
        for ring in [square, square + [(0, 0)], square + [(0, -3), (2, -3), (2, 4)]] {
            #expect(abs(try walk(ring).enclosure.get().area - 10_000) < 10)
        }
        #expect(abs(try walk(square).length - 300) < 0.01)
        let flaws: [([(Double, Double)], PathShape.Flaw)] = [
            ([], .tooFewPoints), ([(0, 0), (0, 0), (0, 0), (5, 5)], .tooFewPoints),
            ([(0, 0), (50, 50), (100, 100), (20, 20)], .straightLine),
            ([(0, 0), (100, 100), (100, 0), (0, 100)], .crossesItself),
            ([(0, 0), (50, 50), (100, 100), (100, 0), (50, 50), (0, 100)], .crossesItself),
            ([(0, 0), (100, 60), (100, 0), (0, 30)], .crossesItself),
        ]
        for (metres, flaw) in flaws { #expect(try walk(metres).enclosure == .failure(flaw), "\(metres)") }
    }

    @Test func aFixThatWandersNeitherSpoilsAFieldNorMakesOneOfALine() throws {
        var random = SeededRandom(seed: 2)
        for _ in 0..<10 {
            func wandering(_ line: [(Double, Double)]) -> [(Double, Double)] {
                line.map { ($0.0 + random.number(in: -2...2), $0.1 + random.number(in: -2...2)) }
            }
            let side = (0..<100).map(Double.init)
            let edge =
                side.map { ($0, 0) } + side.map { (100, $0) } + side.map { (100 - $0, 100) }
                + side.map { (0, 100 - $0) }
            #expect(abs(try walk(wandering(edge + edge.prefix(10)), accuracy: 4).enclosure.get().area - 10_000) < 150)
            #expect(try walk(wandering(side.map { ($0, $0) }), accuracy: 4).enclosure == .failure(.straightLine))
        }
    }

    @Test func scribblesOnAGridNeverGiveMoreAreaThanThereIs() throws {
        var random = SeededRandom(seed: 3)
        for _ in 0..<300 {
            let metres = (0..<random.integer(in: 0...40)).map { _ in
                (Double(random.integer(in: 0...4)), Double(random.integer(in: 0...4)))
            }
            #expect((try? walk(metres).enclosure.get().area) ?? 0 <= 16.01)
        }
    }

    @Test func recordingKeepsItsIntervalAndMarksGaps() {
        let steps = [0.2, 0.9, 5, 12, -60].map { PathStep(after: 5, elapsed: $0, interval: 1) }
        #expect(steps == [.skip, .point, .point, .pointAfterGap, .pointAfterGap])
        #expect(PathStep(after: 0, elapsed: .nan, interval: 30) == .point)
        #expect(PathStep(after: PathStep.maxPoints, elapsed: 1, interval: 1) == .full)
    }
}
