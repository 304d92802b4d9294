import Foundation
import TrigpointAPI

/// A rectangle of a web map. Its lengths are in pixels or points.
package struct MapView: Hashable, Sendable {
    /// The width of Web Mercator's world, in metres.
    package static let equator = 2 * Double.pi * 6_378_137

    package let centre: MapPoint
    package let worldWidth, width, height: Double

    package init(centre: MapPoint, worldWidth: Double, width: Double, height: Double) {
        (self.centre, self.worldWidth, self.width, self.height) = (centre, worldWidth, width, height)
    }

    var zoom: Double { log2(worldWidth / Double(Tile.side)) }
    var northWest: MapPoint { MapPoint(x: centre.x - width / 2 / worldWidth, y: centre.y - height / 2 / worldWidth) }
    var southEast: MapPoint { MapPoint(x: centre.x + width / 2 / worldWidth, y: centre.y + height / 2 / worldWidth) }

    /// The edges in the metres of EPSG:3857.
    var metres: (west: Double, south: Double, east: Double, north: Double) {
        let (start, end, world) = (northWest, southEast, Self.equator)
        return ((start.x - 0.5) * world, (0.5 - end.y) * world, (end.x - 0.5) * world, (0.5 - start.y) * world)
    }

    var bounds: BoundingBox {
        func latitude(_ point: MapPoint) -> Double { atan(sinh((0.5 - point.y) * 2 * .pi)) * 180 / .pi }
        return BoundingBox(
            west: northWest.x * 360 - 180, south: latitude(southEast), east: southEast.x * 360 - 180,
            north: latitude(northWest)) ?? .world
    }

    func widened(by margin: Double) -> MapView {
        MapView(centre: centre, worldWidth: worldWidth, width: width + 2 * margin, height: height + 2 * margin)
    }

    /// Returns where a position lies, from the top left corner, in the nearest copy of the world.
    package func spot(_ position: Coordinate) -> (x: Double, y: Double) {
        let point = MapPoint(position)
        return (
            width / 2 + (point.x - centre.x).remainder(dividingBy: 1) * worldWidth,
            height / 2 + (point.y - centre.y) * worldWidth
        )
    }
}
