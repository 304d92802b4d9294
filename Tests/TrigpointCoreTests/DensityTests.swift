import TestRandom
import Testing
import TrigpointCore

struct DensityTests {
    private static let origins = [(42.2, 20.7), (0.0, 180.0), (89.9999, 0.0), (-60.0, -70.0)]

    private func scatter(_ count: Int, metres: Double, _ random: inout SeededRandom) throws -> [Coordinate] {
        let (latitude, longitude) = random.pick(Self.origins)
        let plane = LocalPlane(at: try place(latitude, longitude))
        let points = (0..<count).map { _ in
            plane.coordinate(
                .init(east: random.number(in: -metres...metres), north: random.number(in: -metres...metres)))
        }
        return points + points.prefix(count / 10)
    }

    @Test(arguments: 0..<40 as Range<UInt64>) func clustersAreThoseOfTheDefinition(seed: UInt64) throws {
        var random = SeededRandom(seed: seed)
        let (radius, minimum) = (random.pick([5.0, 50, 400]), random.integer(in: 2...7))
        let points = try scatter(150, metres: radius * random.number(in: 2...9), &random)
        let neighbours = points.map { point in points.indices.filter { points[$0].distance(to: point) <= radius } }
        let isCore = neighbours.map { $0.count >= minimum }

        let clusters = DensityClustering(radius: radius, minimum: minimum).clusters(of: points)
        #expect(clusters.joined().sorted() == points.indices.filter { neighbours[$0].contains { isCore[$0] } })
        for cluster in clusters {
            var reached = [try #require(cluster.first { isCore[$0] })]
            var next = 0
            while next < reached.count {
                reached += neighbours[reached[next]].filter { isCore[$0] && !reached.contains($0) }
                next += 1
            }
            #expect(reached.sorted() == cluster.filter { isCore[$0] }.sorted())
            #expect(cluster.allSatisfy { !Set(neighbours[$0]).isDisjoint(with: reached) })
        }
    }

    @Test(arguments: [1, 2, 3, 60]) func anOutlineHoldsItsPositionsClosely(count: Int) throws {
        var random = SeededRandom(seed: UInt64(count))
        let plane = LocalPlane(at: try place(-17, 180))
        let points = (0..<count).map { _ in plane.coordinate(.init(bearing: random.number(in: 0...360), length: 100)) }
        let outline = Outline(try #require(Ring(around: points, margin: 10)))
        for point in points {
            #expect(outline.contains(point))
            #expect((9...10.1).contains(outline.wayToEdge(from: point).length))
        }
    }

    @Test(arguments: 0..<20 as Range<UInt64>) func aTourIsNearlyTheShortest(seed: UInt64) throws {
        var random = SeededRandom(seed: seed)
        let all = try scatter(random.integer(in: 2...8), metres: 2000, &random)
        let (stops, start) = (Array(all.dropFirst()), seed % 2 == 0 ? all.first : nil)
        func shortest(from here: Coordinate?, through left: [Coordinate]) -> Double {
            left.indices.map { index in
                (here?.distance(to: left[index]) ?? 0)
                    + shortest(from: left[index], through: Array(left[..<index] + left[(index + 1)...]))
            }.min() ?? 0
        }
        let order = Tour(through: stops, from: start).order
        let way = [start].compactMap(\.self) + order.map { stops[$0] }
        #expect(order.sorted() == Array(stops.indices))
        #expect(
            zip(way, way.dropFirst()).reduce(0) { $0 + $1.0.distance(to: $1.1) } <= shortest(
                from: start, through: stops) * 1.03 + 0.01)
    }
}
