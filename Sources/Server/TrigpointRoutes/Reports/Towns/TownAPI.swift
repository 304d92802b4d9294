import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Routes {
    mutating func addTownAPI(_ towns: Gazetteer) {
        add(API.towns) { context in
            if let position = try context.position {
                return FeatureCollection(towns.nearestWithDistance(to: position).map { [TownFeature($0.town)] } ?? [])
            }
            if let name = try context.query(.placeSearch)?.validLine("q", maxLength: 100) {
                return FeatureCollection(towns.towns(named: name, limit: try context.page.limit).map(TownFeature.init))
            }
            return FeatureCollection(
                towns.largest(in: try context.query(.bbox) ?? .world, limit: try context.page.limit))
        }
    }
}
