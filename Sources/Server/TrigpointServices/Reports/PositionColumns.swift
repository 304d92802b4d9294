import Database
import TrigpointAPI
import TrigpointCommon

/// The columns of `reports` by which one reader's queries may go, so that no box or cluster undoes a rounding.
struct PositionColumns {
    let latitude, longitude, cell: SQL
    let isRounded: Bool

    static let exact = Self(latitude: "latitude", longitude: "longitude", cell: "cell", isRounded: false)
    static let published = Self(
        latitude: "public_latitude", longitude: "public_longitude", cell: "public_cell", isRounded: true)

    /// The cell keys let the index narrow the search; the coordinates make it exact.
    func inside(_ box: BoundingBox) -> SQL { .all([.any(keyRanges(covering: box).map(within)), isInside(box)]) }

    /// Uses no index.
    func isInside(_ box: BoundingBox) -> SQL {
        let longitudes: SQL =
            box.crossesAntimeridian
            ? "(\(longitude) >= \(box.west) OR \(longitude) <= \(box.east))"
            : "\(longitude) BETWEEN \(box.west) AND \(box.east)"
        return "\(latitude) BETWEEN \(box.south) AND \(box.north) AND \(longitudes)"
    }

    /// Runs of cell keys that `within` keeps apart.
    func keyRanges(covering box: BoundingBox) -> [ClosedRange<Int64>] {
        CellGrid.keyRanges(covering: box, noFinerThan: isRounded ? FeedIndex.leaves.level : .max)
    }

    /// Uses an index. Rounded positions have one only by the feed's leaves, and so the keys are widened to those.
    func within(_ keys: ClosedRange<Int64>) -> SQL {
        isRounded
            ? "feed_cell BETWEEN \(FeedIndex.leaf(of: keys.lowerBound)) AND \(FeedIndex.leaf(of: keys.upperBound))"
            : "cell BETWEEN \(keys.lowerBound) AND \(keys.upperBound)"
    }
}

extension ProjectDetails {
    /// The quickest way to what the public is told.
    var publicPositions: PositionColumns { community.roundingM == nil ? .exact : .published }
}

extension ProjectAccess {
    var roundsPositions: Bool { project.community.roundingM != nil && !grants(.viewer) }
    var positions: PositionColumns { roundsPositions ? .published : .exact }
}
