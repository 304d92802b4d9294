import Foundation
import TrigpointAPI

/// One square of a web map. Rows count from the north.
package struct Tile: Hashable, Sendable {
    package static let zooms = 0...24
    /// The closest zoom level that is cut, stored or printed. A pixel is then 7 cm or less.
    static let closestZoom = 21
    /// In pixels.
    package static let side = 256

    package let zoom, column, row: Int

    /// Fails if there is no such tile.
    package init?(zoom: Int, column: Int, row: Int) {
        guard Self.zooms.contains(zoom), (0..<1 << zoom).contains(column), (0..<1 << zoom).contains(row) else {
            return nil
        }
        (self.zoom, self.column, self.row) = (zoom, column, row)
    }

    init(at position: Coordinate, zoom: Int) {
        let (point, count) = (MapPoint(position), 1 << zoom)
        func index(_ share: Double) -> Int { min(max(Int(share * Double(count)), 0), count - 1) }
        (self.zoom, column, row) = (zoom, index(point.x), index(point.y))
    }

    /// The row as MBTiles and TMS count it.
    var rowFromSouth: Int { (1 << zoom) - 1 - row }

    var view: MapView {
        let count = Double(1 << zoom)
        return MapView(
            centre: MapPoint(x: (Double(column) + 0.5) / count, y: (Double(row) + 0.5) / count),
            worldWidth: count * Double(Self.side), width: Double(Self.side), height: Double(Self.side))
    }

    /// Fills in the `{z}`, `{x}` and `{y}` of an address.
    func address(from template: String) -> String {
        [("{z}", zoom), ("{x}", column), ("{y}", row)].reduce(template) {
            $0.replacingOccurrences(of: $1.0, with: String($1.1))
        }
    }
}

/// A rectangle of tiles. Columns past the edge of the world stand for those at its other side.
struct TileBlock {
    let zoom: Int
    let columns, rows: Range<Int>

    /// Creates the block that covers the area between two corners.
    init(from northWest: MapPoint, to southEast: MapPoint, zoom: Int) {
        let count = 1 << zoom
        func index(_ share: Double) -> Int { Int((share * Double(count)).rounded(.down)) }
        self.zoom = zoom
        columns = index(northWest.x)..<index(southEast.x) + 1
        rows = (index(northWest.y)..<index(southEast.y) + 1).clamped(to: 0..<count)
    }

    /// - Parameter margin: In tiles.
    init(around box: BoundingBox, zoom: Int, margin: Double = 0) {
        let (start, end, margin) = (box.northWest, box.southEast, margin / Double(1 << zoom))
        self.init(
            from: MapPoint(x: start.x - margin, y: start.y - margin),
            to: MapPoint(x: end.x + margin, y: end.y + margin),
            zoom: zoom)
    }

    var count: Int { columns.count * rows.count }

    /// Each tile, with its column in the block's own copy of the world.
    var tiles: [(tile: Tile, column: Int)] {
        rows.flatMap { row in
            columns.compactMap { column in
                Tile(zoom: zoom, column: column & ((1 << zoom) - 1), row: row).map { ($0, column) }
            }
        }
    }
}

extension BoundingBox {
    fileprivate var northWest: MapPoint { Self.point(north, west) }

    fileprivate var southEast: MapPoint {
        let corner = Self.point(south, east)
        return MapPoint(x: corner.x + (crossesAntimeridian ? 1 : 0), y: corner.y)
    }

    private static func point(_ latitude: Double, _ longitude: Double) -> MapPoint {
        MapPoint(x: 0.5 + longitude / 360, y: Coordinate(latitude: latitude, longitude: 0).map { MapPoint($0).y } ?? 0)
    }

    var edges: [Double] { [west, south, east, north] }
}
