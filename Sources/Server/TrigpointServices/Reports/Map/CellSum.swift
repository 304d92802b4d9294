import Database
import TrigpointAPI

/// The totals for a set of reports in one map cell: their count, summed coordinates and bounding box.
package struct CellSum: Sendable {
    static let columns: SQL = "total, newest, latitudes, longitudes, west, south, east, north"
    /// Aggregates that combine several rows of `map_cells`, in the order of `columns`.
    static let combinedColumns: SQL = """
        SUM(total), MAX(newest), SUM(latitudes), SUM(longitudes), MIN(west), MIN(south), MAX(east), MAX(north)
        """

    private(set) var count: Int
    /// The key of the newest report, which is the highest key.
    private var newest: Int64
    private var latitudes, longitudes: Double
    private var west, south, east, north: Double

    init(report key: Int64, latitude: Double, longitude: Double) {
        (count, newest, latitudes, longitudes) = (1, key, latitude, longitude)
        (west, south, east, north) = (longitude, latitude, longitude, latitude)
    }

    static let empty = {
        var sum = CellSum(report: .min, latitude: 0, longitude: 0)
        (sum.count, sum.west, sum.south, sum.east, sum.north) = (0, 180, 90, -180, -90)
        return sum
    }()

    init(report key: Int64, at position: Coordinate) {
        self.init(report: key, latitude: position.latitude, longitude: position.longitude)
    }

    /// Reads by position, in the order of `columns`, because map aggregation reads thousands of rows.
    init(row: inout Row) throws {
        (count, newest, latitudes, longitudes) = try (row.next(), row.next(), row.next(), row.next())
        (west, south, east, north) = try (row.next(), row.next(), row.next(), row.next())
    }

    /// Returns aggregates over rows of `reports`, in the order of `columns`.
    static func columns(over positions: PositionColumns) -> SQL {
        """
        COUNT(*), MAX(key), SUM(\(positions.latitude)), SUM(\(positions.longitude)),
        MIN(\(positions.longitude)), MIN(\(positions.latitude)), MAX(\(positions.longitude)), MAX(\(positions.latitude))
        """
    }

    var values: SQL { "\(count), \(newest), \(latitudes), \(longitudes), \(west), \(south), \(east), \(north)" }

    /// How to take these reports out of a row of `map_cells`. That cannot be done, and the condition is false, if they
    /// include the cell's newest or lie on its bounds.
    var subtraction: (assignments: SQL, condition: SQL) {
        (
            "total = total - \(count), latitudes = latitudes - \(latitudes), longitudes = longitudes - \(longitudes)",
            """
            newest <> \(newest) AND (west = east OR west < \(west) AND east > \(east))
            AND (south = north OR south < \(south) AND north > \(north))
            """
        )
    }

    package var bounds: BoundingBox { BoundingBox(west: west, south: south, east: east, north: north) ?? .world }

    /// The mean position, rounded to about 0.1 m. It is clamped to the bounds, so that rounding cannot put it off the
    /// globe.
    var centre: Coordinate {
        func mean(_ sum: Double, _ least: Double, _ most: Double) -> Double {
            min(max((sum / Double(count) * 1e6).rounded() / 1e6, least), most)
        }
        return Coordinate(latitude: mean(latitudes, south, north), longitude: mean(longitudes, west, east))
            ?? bounds.centre
    }

    var cluster: Cluster { Cluster(centre: centre, count: count, bounds: bounds, representative: newest) }

    /// Returns the cell of `grid` that contains all of the reports, or nil if they span several cells.
    func enclosingCell(on grid: CellGrid) -> Int64? {
        let corners = [(south, west), (north, east)].map {
            Coordinate(latitude: $0, longitude: $1).map { CellGrid.key(of: $0) / grid.keysPerCell }
        }
        return corners[0] == corners[1] ? corners[0] : nil
    }

    mutating func add(report key: Int64, latitude: Double, longitude: Double) {
        add(CellSum(report: key, latitude: latitude, longitude: longitude))
    }

    mutating func add(_ other: CellSum) {
        (count, newest) = (count + other.count, max(newest, other.newest))
        (latitudes, longitudes) = (latitudes + other.latitudes, longitudes + other.longitudes)
        (west, south) = (min(west, other.west), min(south, other.south))
        (east, north) = (max(east, other.east), max(north, other.north))
    }
}

extension Dictionary where Value == CellSum {
    mutating func add(_ sum: CellSum, to cell: Key) {
        if self[cell]?.add(sum) == nil { self[cell] = sum }
    }
}
