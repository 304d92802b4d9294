import TestRandom
import Testing
import TrigpointCore

extension SeededRandom {
    /// A random box with points in it: from a few centimetres to the whole world, and often at a pole or across the
    /// antimeridian.
    mutating func boxAndPointsInside() throws -> (box: BoundingBox, points: [Coordinate]) {
        let size = pick([1e-7, 1e-3, 1, 40, 180])
        let (width, height) = (number(in: 0...size * 1.99), number(in: 0...size))
        let start = pick([numberOrEnd(in: -180...180), 180 - width / 2])
        let (west, south) = (start + width > 360 ? start - 360 : start, numberOrEnd(in: -90...90 - height))
        let (east, north) = (west + width, min(south + height, 90))
        let points = try (0..<8).map { _ in
            try place(numberOrEnd(in: south...north), numberOrEnd(in: west...east))
        }
        return (try #require(BoundingBox(west: west, south: south, east: east, north: north)), points)
    }
}

func place(_ latitude: Double, _ longitude: Double) throws -> Coordinate {
    try #require(Coordinate(latitude: latitude, longitude: longitude))
}
