import Database
import TrigpointAPI
import TrigpointCommon

/// The position columns of `reports` that a reader's queries may use: the exact or the rounded ones.
///
/// Queries for the public use the rounded ones, so that a box or a cluster cannot reveal an exact position.
struct PositionColumns {
    let latitude, longitude, cell: SQL
    let isRounded: Bool

    static let exact = Self(latitude: "latitude", longitude: "longitude", cell: "cell", isRounded: false)
    static let published = Self(
        latitude: "public_latitude", longitude: "public_longitude", cell: "public_cell", isRounded: true)

    /// Returns a condition for the reports in a box. Cell keys let it use an index, and coordinates make it exact.
    func isInsideUsingIndex(_ box: BoundingBox) -> SQL {
        .all([.any(keyRanges(covering: box).map(isInCells)), isInside(box)])
    }

    /// Returns a condition for the reports in a box that compares coordinates only, and so uses no index.
    func isInside(_ box: BoundingBox) -> SQL {
        let longitudes: SQL =
            box.crossesAntimeridian
            ? "(\(longitude) >= \(box.west) OR \(longitude) <= \(box.east))"
            : "\(longitude) BETWEEN \(box.west) AND \(box.east)"
        return "\(latitude) BETWEEN \(box.south) AND \(box.north) AND \(longitudes)"
    }

    /// Returns ranges of cell keys that cover the box, and that do not overlap even after `isInCells` widens them.
    func keyRanges(covering box: BoundingBox) -> [ClosedRange<Int64>] {
        CellGrid.keyRanges(covering: box, noFinerThan: isRounded ? FeedIndex.leaves.level : .max)
    }

    /// Returns an indexed condition for a range of cell keys.
    ///
    /// Rounded positions are indexed only by feed leaf, so for them the range is widened to whole leaves.
    func isInCells(_ keys: ClosedRange<Int64>) -> SQL {
        isRounded
            ? "feed_cell BETWEEN \(FeedIndex.leaf(of: keys.lowerBound)) AND \(FeedIndex.leaf(of: keys.upperBound))"
            : "cell BETWEEN \(keys.lowerBound) AND \(keys.upperBound)"
    }
}

extension ProjectAccess {
    /// Whether every report's `public_` columns, `feed_cell` and town follow the project's rounding, as do the rounded
    /// map index and the places. While this is false, any of them may reveal an exact position, so none may be read.
    var hasCurrentPublicPositions: Bool { pending.rounded == nil }

    func requirePublicPositions() throws(Problem) {
        guard hasCurrentPublicPositions else { throw .stillChanging }
    }

    /// Whether what depends on public positions must be kept from the user for now.
    var withholdsPublicPositions: Bool { !hasCurrentPublicPositions && !grants(.viewer) }

    /// The columns for public positions. Without rounding these are the exact ones, which have the finer index.
    var publicPositions: PositionColumns {
        get throws(Problem) {
            try requirePublicPositions()
            return project.community.roundingM == nil ? .exact : .published
        }
    }

    var roundsPositions: Bool { project.community.roundingM != nil && !grants(.viewer) }

    var positions: PositionColumns {
        get throws(Problem) { roundsPositions ? try publicPositions : .exact }
    }
}
