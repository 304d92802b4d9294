import TrigpointAPI

/// The keys and positions of a block's reports, by row.
struct ReportPositions: Sendable {
    struct Point: Sendable {
        let key: Int64
        /// The key of its `CellGrid` cell, or `noCell`.
        let cell: Int64
        let latitude, longitude: Double

        var position: Coordinate? {
            cell == ReportPositions.noCell ? nil : Coordinate(latitude: latitude, longitude: longitude)
        }
    }

    /// Stands for the cell of a report with no position. Indexes depend on this number.
    static let noCell: Int64 = -1

    let points: [Point]
    /// Nil if no report has a position. Reports with and without one never share a block.
    let bounds: BoundingBox?
    let highestKey: Int64

    init(_ points: [Point]) {
        var (west, south, east, north, highestKey) = (180.0, 90.0, -180.0, -90.0, Int64.min)
        for point in points {
            highestKey = max(highestKey, point.key)
            guard point.cell != Self.noCell else { continue }
            (west, east) = (min(west, point.longitude), max(east, point.longitude))
            (south, north) = (min(south, point.latitude), max(north, point.latitude))
        }
        (self.points, self.highestKey) = (points, highestKey)
        bounds = BoundingBox(west: west, south: south, east: east, north: north)
    }

    func rounded(toMetres metres: Int) -> ReportPositions {
        ReportPositions(
            points.map { point in
                guard let shown = point.position?.rounded(toMetres: metres) else { return point }
                return Point(
                    key: point.key, cell: CellGrid.key(of: shown), latitude: shown.latitude, longitude: shown.longitude)
            })
    }

    /// Removes the rows that lie outside the box.
    func keep(_ rows: inout RowSet, inside box: BoundingBox) {
        guard bounds.map(box.covers) != true else { return }
        let (west, south, east, north, wraps) = (box.west, box.south, box.east, box.north, box.crossesAntimeridian)
        points.withUnsafeBufferPointer { points in
            rows.keep { row in
                let (latitude, longitude) = (points[row].latitude, points[row].longitude)
                return latitude >= south && latitude <= north
                    && (wraps ? longitude >= west || longitude <= east : longitude >= west && longitude <= east)
            }
        }
    }
}
