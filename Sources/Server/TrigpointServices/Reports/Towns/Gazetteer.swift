import Formats
import Foundation
import Synchronization
import SystemSupport
import TrigpointAPI
import TrigpointCommon

/// The world's towns, held in memory, so that naming a place needs no external service.
package final class Gazetteer: Sendable {
    private let southToNorth: [GeoName]
    /// The towns' positions, in the same order. A separate array is faster to scan, which an import does for every row.
    private let positions: [Coordinate]
    /// The normalised names for searching. They are built at the first search, which most servers never get.
    private let searchKeys = Mutex<[(name: String, others: String)]>([])

    init(towns: [GeoName]) {
        southToNorth = towns.sorted { $0.position.latitude < $1.position.latitude }
        positions = southToNorth.map(\.position)
    }

    /// Reads the towns from a file. This blocks the thread. If it fails, it logs why and leaves the gazetteer empty.
    package convenience init(path: String, log: Log) {
        do {
            self.init(towns: try GeoName.read(from: File(reading: path)))
        } catch {
            log.error("reports will not be labelled with a town: \(error)")
            self.init(towns: [])
        }
    }

    func nearest(to position: Coordinate) -> NearestTown? {
        nearestWithDistance(to: position).map {
            NearestTown(name: $0.town.name, country: $0.town.country, distanceM: Int($0.distance.rounded()))
        }
    }

    /// Returns the time zone of the nearest town, or nil if that is too far away to tell.
    func timeZone(at position: Coordinate) -> TimeZone? {
        nearestWithDistance(to: position).flatMap {
            $0.distance <= 300_000 ? TimeZone(identifier: $0.town.timeZone) : nil
        }
    }

    /// Returns a description such as `2.4 km north-east of Prizren`.
    func relativeDescription(of position: Coordinate) -> String? {
        guard let (town, distance) = nearestWithDistance(to: position) else { return nil }
        guard distance >= 300 else { return "Centre of \(town.name)" }
        let point = town.position.compassPoint(towards: position)
        return "\((distance / 1000).fixed(distance < 10_000 ? 1 : 0)) km \(point) of \(town.name)"
    }

    /// Returns the towns that match the text: exact matches in any language first, then prefix matches, then the rest.
    /// Within each group, larger towns come first.
    package func towns(named text: String, limit: Int) -> [GeoName] {
        let keys = searchKeys.withLock { keys in
            if keys.isEmpty { keys = southToNorth.map { ($0.name.searchKey, ",\($0.otherNames.lowercased()),") } }
            return keys
        }
        let (wanted, otherName) = (text.searchKey, ",\(text.ignoringCaseAndSpacing),")
        func closeness(_ name: String, _ others: String) -> Int? {
            // Short other names are mostly codes, such as those of airports.
            if name == wanted || wanted.utf8.count > 3 && others.containsBytes(otherName) { return 2 }
            return name.containsBytes(wanted) ? (name.hasPrefix(wanted) ? 1 : 0) : nil
        }
        return zip(keys, southToNorth)
            .compactMap { key, town in
                closeness(key.name, key.others).map { (rank: ($0, town.population), town: town) }
            }
            .sorted { $0.rank > $1.rank }.prefix(limit).map(\.town)
    }

    package func nearestWithDistance(to position: Coordinate) -> (town: GeoName, distance: Double)? {
        var best: (index: Int?, distance: Double, surroundings: BoundingBox) = (nil, .infinity, .world)
        let start = firstIndex(northOf: position.latitude)
        var (north, south) = (start, start - 1)
        // Search north and south, until latitude alone puts every remaining town farther away than the best.
        while true {
            let goesNorth = north < positions.count && positions[north].latitude <= best.surroundings.north
            let goesSouth = south >= 0 && positions[south].latitude >= best.surroundings.south
            guard goesNorth || goesSouth else { return best.index.map { (southToNorth[$0], best.distance) } }
            let takesNorth = goesNorth && (!goesSouth || north - start < start - south)
            let index = takesNorth ? north : south
            if takesNorth { north += 1 } else { south -= 1 }
            guard best.surroundings.contains(positions[index]) else { continue }
            let distance = position.distance(to: positions[index])
            if distance < best.distance { best = (index, distance, BoundingBox(around: position, radius: distance)) }
        }
    }

    package func largest(in box: BoundingBox, limit: Int) -> [TownFeature] {
        southToNorth[firstIndex(northOf: box.south)...]
            .prefix { $0.position.latitude <= box.north }
            .filter { box.contains($0.position) }
            .sorted { $0.population > $1.population }
            .prefix(limit)
            .map(TownFeature.init)
    }

    private func firstIndex(northOf latitude: Double) -> Int {
        var (low, high) = (0, southToNorth.count)
        while low < high {
            let middle = (low + high) / 2
            if positions[middle].latitude < latitude { low = middle + 1 } else { high = middle }
        }
        return low
    }
}

extension String {
    /// Whether the string contains `part`, comparing bytes. This is many times quicker than `contains`.
    fileprivate func containsBytes(_ part: String) -> Bool { withCString { strstr($0, part) != nil } }
}

extension TownFeature {
    package init(_ town: GeoName) {
        self.init(
            at: town.position, properties: .init(name: town.name, country: town.country, population: town.population))
    }
}

extension Coordinate {
    /// Returns the direction in which another position lies, such as `north-east`.
    func compassPoint(towards other: Coordinate) -> String {
        let points = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
        return points[((Int(exactly: (Geodesic(from: self, to: other).bearing / 45).rounded()) ?? 0) + 8) % 8]
    }
}
