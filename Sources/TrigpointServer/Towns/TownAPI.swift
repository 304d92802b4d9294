import Formats
import TrigpointAPI

extension Routes {
    mutating func addTownAPI(_ towns: Gazetteer) {
        add(API.towns) { call in
            if let position = try call.position {
                return FeatureCollection(towns.nearestWithDistance(to: position).map { [TownFeature($0.town)] } ?? [])
            }
            if let name = try call.query(.placeSearch)?.validLine("q", maxLength: 100) {
                return FeatureCollection(towns.towns(named: name, limit: try call.page.limit).map(TownFeature.init))
            }
            return FeatureCollection(towns.largest(in: try call.query(.bbox) ?? .world, limit: try call.page.limit))
        }
    }
}

extension TownFeature {
    init(_ town: GeoName) {
        self.init(
            at: town.position, properties: .init(name: town.name, country: town.country, population: town.population))
    }
}
