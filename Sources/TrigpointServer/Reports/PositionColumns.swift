import Database
import TrigpointAPI

/// The columns of `reports` by which one reader's queries may go, so that no box or cluster undoes a rounding.
struct PositionColumns {
    let latitude, longitude, cell: SQL
    /// A cell key that has an index, and how many of the finest keys it spans.
    private let indexed: (column: SQL, keysPerCell: Int64)

    static let exact = Self(latitude: "latitude", longitude: "longitude", cell: "cell", indexed: ("cell", 1))
    static let published = Self(
        latitude: "public_latitude", longitude: "public_longitude", cell: "public_cell",
        indexed: ("feed_cell", FeedIndex.leaves.keysPerCell))

    /// The cell keys let the index narrow the search; the coordinates make it exact.
    func inside(_ box: BoundingBox) -> SQL {
        let (column, span) = indexed
        let cells = CellGrid.keyRanges(covering: box).map {
            "\(column) BETWEEN \($0.lowerBound / span) AND \($0.upperBound / span)" as SQL
        }
        let longitudes = box.parts.map { "\(longitude) BETWEEN \($0.west) AND \($0.east)" as SQL }
        return .all([.any(cells), .any(longitudes), "\(latitude) BETWEEN \(box.south) AND \(box.north)"])
    }
}

extension ProjectAccess {
    var roundsPositions: Bool { project.community.roundingM != nil && !project.grants(.viewer) }
    var positions: PositionColumns { roundsPositions ? .published : .exact }
}
