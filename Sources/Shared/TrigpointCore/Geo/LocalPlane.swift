import CMath

/// A flat projection, in metres east and north of an origin. It is accurate for the few kilometres of a field.
public struct LocalPlane: Sendable {
    public struct Point: Hashable, Sendable {
        public var east: Double
        public var north: Double

        public init(east: Double, north: Double) { (self.east, self.north) = (east, north) }

        /// Creates the point at a bearing and a distance from the origin.
        ///
        /// - Parameter bearing: In degrees clockwise from north.
        public init(bearing: Double, length: Double) {
            self.init(east: length * sin(bearing.radians), north: length * cos(bearing.radians))
        }

        public var length: Double { dot(self).squareRoot() }

        static func - (left: Self, right: Self) -> Self {
            Point(east: left.east - right.east, north: left.north - right.north)
        }

        func dot(_ other: Self) -> Double { east * other.east + north * other.north }
        func cross(_ other: Self) -> Double { east * other.north - north * other.east }

        func moved(by step: Self, times factor: Double) -> Self {
            Point(east: east + step.east * factor, north: north + step.north * factor)
        }

        func nearest(onSegmentFrom start: Self, to end: Self) -> Self {
            let step = end - start
            guard step.dot(step) > 0 else { return start }
            return start.moved(by: step, times: min(max((self - start).dot(step) / step.dot(step), 0), 1))
        }
    }

    private let origin: Coordinate
    private let metresPerDegree: Point

    public init(at origin: Coordinate) {
        self.origin = origin
        let across = Earth.primeVerticalRadius(at: origin.latitude)
        let stretch = across / Earth.equatorialRadius
        metresPerDegree = Point(
            east: max(across * cos(origin.latitude.radians), 1).radians,
            north: (across * stretch * stretch * (1 - Earth.eccentricitySquared)).radians)
    }

    public func point(_ position: Coordinate) -> Point {
        Point(
            east: wrapped(longitude: position.longitude - origin.longitude) * metresPerDegree.east,
            north: (position.latitude - origin.latitude) * metresPerDegree.north)
    }

    public func coordinate(_ point: Point) -> Coordinate {
        Coordinate(
            uncheckedLatitude: min(max(origin.latitude + point.north / metresPerDegree.north, -90), 90),
            longitude: wrapped(longitude: origin.longitude + point.east / metresPerDegree.east))
    }
}
