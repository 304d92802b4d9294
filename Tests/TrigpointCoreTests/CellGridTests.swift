import TestRandom
import Testing
import TrigpointCore

struct CellGridTests {
    @Test(
        arguments: [
            (-90, -180, 0), (90, 180, 0xF_FFFF_FFFF_FFFF), (0, 0, 0xC_0000_0000_0000), (-90, 180, 0x5_5555_5555_5555),
            (90, -180, 0xA_AAAA_AAAA_AAAA), (52.375, 4.875, 0xE_08D3_FB71_D3FB),
        ] as [(Double, Double, Int64)])
    func storedKeysNeverChange(latitude: Double, longitude: Double, key: Int64) throws {
        #expect(try CellGrid.key(of: place(latitude, longitude)) == key)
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

    @Test func aFewSortedRangesCoverEveryPointOfABox() throws {
        var random = SeededRandom(seed: 1)
        for _ in 0..<1000 {
            let (box, points) = try random.boxAndPointsInside()
            let ranges = CellGrid.keyRanges(covering: box)
            try #require(ranges.count <= 16)
            try #require(zip(ranges, ranges.dropFirst()).allSatisfy { $0.upperBound < $1.lowerBound })
            for key in points.map(CellGrid.key) { try #require(ranges.contains { $0.contains(key) }, "\(box)") }
        }
    }

    @Test func aSmallBoxOnTheAntimeridianLeavesTheRestOfTheWorldOut() throws {
        let ranges = CellGrid.keyRanges(
            covering: try #require(BoundingBox(west: 179, south: -18, east: -179, north: -16)))
        let key = try CellGrid.key(of: place(-17, 170))
        #expect(!ranges.contains { $0.contains(key) })
    }
}
