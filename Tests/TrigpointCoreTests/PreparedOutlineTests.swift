import Foundation
import TestRandom
import Testing
import TrigpointCore

@Suite struct PreparedOutlineTests {
    /// The rings are tiny or span the globe, cross themselves and the antimeridian, and circle the poles.
    @Test func givesTheOutlinesOwnAnswers() throws {
        var (random, inside, outside) = (SeededRandom(seed: 20), 0, 0)
        for _ in 0..<300 {
            let size = random.pick([1e-7, 1e-3, 1, 40, 170])
            let centre = (random.numberOrEnd(in: -90...90), random.numberOrEnd(in: -180...180))
            func point(north: Double, east: Double) throws -> Coordinate {
                try place(min(max(centre.0 + north * size, -90), 90), centre.1 + east * size)
            }
            func ring() throws -> Ring? {
                let (count, isPolar) = (random.pick([3, 8, 9, 17, 120]), random.integer(in: 0...9) == 0)
                return Ring(
                    try (0..<count).map { index in
                        let (turn, reach) = (Double(index) / Double(count), random.number(in: 0.1...1))
                        if isPolar { return try place(centre.0 * reach, turn * 360 - 180) }
                        let angle = (turn + random.number(in: 0...0.05)) * 2 * .pi
                        return try point(north: reach * sin(angle), east: reach * cos(angle))
                    })
            }
            let polygons = try (0...random.integer(in: 0...3)).map { _ in
                try (0...random.integer(in: 0...2)).compactMap { _ in try ring() }
            }
            guard let outline = Outline(polygons: polygons) else { continue }
            let (prepared, corners) = (PreparedOutline(outline), outline.rings.flatMap(\.points))
            #expect(prepared.bounds == outline.bounds)
            for _ in 0..<20 {
                let near = try point(north: random.number(in: -1...1), east: random.number(in: -1...1))
                let corner = random.pick(corners)
                let positions = try [
                    near, corner, place(near.latitude, corner.longitude), place(corner.latitude, near.longitude),
                    place(near.latitude, corner.longitude + 180),
                ]
                for position in positions {
                    let expected = outline.contains(position)
                    try #require(prepared.contains(position) == expected, "\(position) in \(outline)")
                    if expected { inside += 1 } else { outside += 1 }
                }
            }
        }
        #expect(inside > 3000 && outside > 3000)
    }
}
