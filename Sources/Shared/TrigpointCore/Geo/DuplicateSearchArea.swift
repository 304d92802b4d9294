/// The area around a new report in which an existing report may be a duplicate of it.
package struct DuplicateSearchArea: Sendable {
    package static let radiusM = 30.0

    private let centre: Coordinate

    /// Creates the area around a position.
    ///
    /// - Parameter roundingM: The project's rounding. Its map has rounded positions, so this one is rounded too.
    package init(as position: Coordinate, roundingM: Int?) {
        centre = roundingM.map { position.rounded(toMetres: $0) } ?? position
    }

    package var box: BoundingBox { BoundingBox(around: centre, radius: Self.radiusM) }

    /// The distance to a published position in metres, or nil if it is outside the radius.
    package func distance(to published: Coordinate) -> Double? {
        let distance = published.distance(to: centre)
        return distance <= Self.radiusM ? distance : nil
    }
}
