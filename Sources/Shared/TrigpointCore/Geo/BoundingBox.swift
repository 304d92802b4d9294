/// A region between two parallels and two meridians, edges included. West > east crosses the antimeridian.
public struct BoundingBox: Hashable, Sendable {
    public static let world = BoundingBox(uncheckedWest: -180, south: -90, east: 180, north: 90)

    public let west: Double
    public let south: Double
    public let east: Double
    public let north: Double

    /// Creates a box, or fails if its edges are invalid. Longitudes may come from any copy of a wrapped map; 360
    /// degrees or more between them is the whole world.
    public init?(west: Double, south: Double, east: Double, north: Double) {
        guard west.isFinite, east.isFinite, south >= -90, south <= north, north <= 90 else { return nil }
        if east - west >= 360 {
            self.init(uncheckedWest: -180, south: south, east: 180, north: north)
        } else {
            self.init(
                uncheckedWest: wrapped(longitude: west), south: south, east: wrapped(longitude: east), north: north)
        }
    }

    init(uncheckedWest west: Double, south: Double, east: Double, north: Double) {
        self.west = west
        self.south = south
        self.east = east
        self.north = north
    }

    public var crossesAntimeridian: Bool { west > east }

    /// The same region as one or two boxes that do not cross the antimeridian.
    public var parts: [BoundingBox] {
        guard crossesAntimeridian else { return [self] }
        return [
            BoundingBox(uncheckedWest: west, south: south, east: 180, north: north),
            BoundingBox(uncheckedWest: -180, south: south, east: east, north: north),
        ]
    }

    public func contains(_ point: Coordinate) -> Bool {
        guard point.latitude >= south, point.latitude <= north else { return false }
        let (isEastOfWest, isWestOfEast) = (point.longitude >= west, point.longitude <= east)
        return crossesAntimeridian ? isEastOfWest || isWestOfEast : isEastOfWest && isWestOfEast
    }

    /// Whether all of `other`, which must not cross the antimeridian, is inside.
    public func covers(_ other: BoundingBox) -> Bool {
        guard other.south >= south, other.north <= north else { return false }
        return crossesAntimeridian ? other.west >= west || other.east <= east : other.west >= west && other.east <= east
    }

    /// Whether some of `other`, which must not cross the antimeridian, is inside.
    public func touches(_ other: BoundingBox) -> Bool {
        guard other.north >= south, other.south <= north else { return false }
        return crossesAntimeridian ? other.east >= west || other.west <= east : other.east >= west && other.west <= east
    }

    /// The narrowest box around both, which crosses the antimeridian when that way round is shorter.
    public func union(_ other: BoundingBox) -> BoundingBox {
        let (first, second) = width(reaching: other) <= other.width(reaching: self) ? (self, other) : (other, self)
        let width = first.width(reaching: second)
        let east = width > first.width ? second.east : first.east
        return BoundingBox(
            uncheckedWest: width < 360 ? first.west : -180, south: min(south, other.south),
            east: width < 360 ? east : 180, north: max(north, other.north))
    }

    private var width: Double { Self.degreesEast(from: west, to: east) }

    /// How wide this box would be if it grew eastwards until it held `other`.
    private func width(reaching other: BoundingBox) -> Double {
        max(width, Self.degreesEast(from: west, to: other.west) + other.width)
    }

    private static func degreesEast(from start: Double, to end: Double) -> Double {
        end >= start ? end - start : end - start + 360
    }
}

extension BoundingBox {
    /// Creates the box around the positions, or fails if there are none. It grows the shorter way round, so it may
    /// cross the antimeridian.
    public init?(around positions: [Coordinate]) {
        func box(_ at: Coordinate) -> BoundingBox {
            BoundingBox(uncheckedWest: at.longitude, south: at.latitude, east: at.longitude, north: at.latitude)
        }
        guard let first = positions.first else { return nil }
        self = positions.reduce(box(first)) { $0.contains($1) ? $0 : $0.union(box($1)) }
    }

    public var centre: Coordinate {
        Coordinate(
            uncheckedLatitude: (south + north) / 2,
            longitude: wrapped(longitude: (west + east) / 2 + (crossesAntimeridian ? 180 : 0)))
    }
}
