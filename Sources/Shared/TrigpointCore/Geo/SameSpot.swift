/// Where a report on a project's map may show the same thing as a new one.
package struct SameSpot: Sendable {
    package static let radiusM = 30.0

    private let centre: Coordinate

    /// - Parameter roundingM: The project's. Its map has only rounded positions, so like is compared with like.
    package init(as position: Coordinate, roundingM: Int?) {
        centre = roundingM.map { position.rounded(toMetres: $0) } ?? position
    }

    package var box: BoundingBox { BoundingBox(around: centre, radius: Self.radiusM) }

    /// Nil when it is too far to be the same.
    package func distance(to published: Coordinate) -> Double? {
        let distance = published.distance(to: centre)
        return distance <= Self.radiusM ? distance : nil
    }
}
