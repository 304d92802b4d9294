import CMath

extension BoundingBox {
    /// Creates a box that contains every point within `radius` metres of `centre`.
    public init(around centre: Coordinate, radius: Double) {
        let reach = max(radius, 0) / Earth.metresPerDegreeOfLatitude
        let (south, north) = (max(centre.latitude - reach, -90), min(centre.latitude + reach, 90))
        let across = reach / cos(max(abs(south), abs(north)).radians)
        self.init(
            uncheckedWest: across < 180 ? wrapped(longitude: centre.longitude - across) : -180, south: south,
            east: across < 180 ? wrapped(longitude: centre.longitude + across) : 180, north: north)
    }

    /// The distance to the box's nearest point, in metres on the sphere.
    public func distance(from point: Coordinate) -> Double {
        func distance(to latitude: Double, _ longitude: Double) -> Double {
            point.distance(to: Coordinate(uncheckedLatitude: min(max(latitude, south), north), longitude: longitude))
        }
        func distance(toEdge longitude: Double) -> Double {
            // Where a great circle through the point meets the meridian at a right angle, perhaps beyond a pole.
            let (sine, cosine) = (sin(point.latitude.radians), cos(point.latitude.radians))
            let foot = atan2(sine, cosine * cos((longitude - point.longitude).radians)).degrees
            return abs(foot) <= 90
                ? distance(to: foot, longitude) : min(distance(to: south, longitude), distance(to: north, longitude))
        }
        if contains(Coordinate(uncheckedLatitude: south, longitude: point.longitude)) {
            return distance(to: point.latitude, point.longitude)
        }
        return min(distance(toEdge: west), distance(toEdge: east))
    }
}
