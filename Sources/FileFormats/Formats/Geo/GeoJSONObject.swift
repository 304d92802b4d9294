import Foundation
import Geospatial
import TrigpointCore

/// A feature or a bare geometry of RFC 7946. A collection has no feature of its own.
struct GeoJSONObject: Decodable {
    fileprivate enum Key: CodingKey { case type, id, properties, geometry, geometries, coordinates, crs }

    let feature: GeoFeature?

    init(from decoder: any Decoder) throws {
        let object = try decoder.container(keyedBy: Key.self)
        let systems = decoder.userInfo[GeoJSONSystems.key] as? GeoJSONSystems ?? GeoJSONSystems(collection: nil)
        var feature = GeoFeature()
        switch try object.decode(String.self, forKey: .type) {
        case "FeatureCollection":
            self.feature = nil
            return
        case "Feature":
            feature.id = try object.decodeIfPresent(PropertyValue.self, forKey: .id)?.text
            let properties = try? object.decodeIfPresent([String: PropertyValue].self, forKey: .properties)
            feature.properties = properties?.compactMapValues(\.text) ?? [:]
            if object.contains(.geometry), try !object.decodeNil(forKey: .geometry) {
                let system = try object.system(or: systems.collection, among: systems)
                try feature.add(
                    object.nestedContainer(keyedBy: Key.self, forKey: .geometry), in: system, among: systems)
            }
        default: try feature.add(object, in: systems.collection, among: systems)
        }
        self.feature = feature
    }
}

extension GeoFeature {
    /// Adds a geometry's positions. The parser's limit on nesting bounds the recursion.
    fileprivate mutating func add(
        _ geometry: KeyedDecodingContainer<GeoJSONObject.Key>, in inherited: CoordinateSystem?,
        among systems: GeoJSONSystems
    ) throws {
        let system = try geometry.system(or: inherited, among: systems)
        func coordinates<Value: Decodable>(_ type: Value.Type) throws -> Value {
            try geometry.decode(type, forKey: .coordinates)
        }
        func line(_ positions: [Position]) throws -> [Vertex] {
            try positions.map { Vertex(position: try $0.coordinate(in: system)) }
        }
        func polygon(_ rings: [[Position]]) throws -> [Ring] {
            try rings.map {
                guard let ring = Ring(try line($0).map(\.position)) else { throw GeoParseError.shortRing }
                return ring
            }
        }
        switch try geometry.decode(String.self, forKey: .type) {
        case "Point": points += try line([coordinates(Position.self)])
        case "MultiPoint": points += try line(coordinates([Position].self))
        case "LineString": lines.append(try line(coordinates([Position].self)))
        case "MultiLineString": lines += try coordinates([[Position]].self).map(line)
        case "Polygon": polygons.append(try polygon(coordinates([[Position]].self)))
        case "MultiPolygon": polygons += try coordinates([[[Position]]].self).map(polygon)
        case "GeometryCollection":
            var members = try geometry.nestedUnkeyedContainer(forKey: .geometries)
            while !members.isAtEnd {
                try add(members.nestedContainer(keyedBy: GeoJSONObject.Key.self), in: system, among: systems)
            }
        case let type: throw GeoParseError("has the type “\(type.prefix(40))”, which GeoJSON does not know")
        }
    }
}

extension KeyedDecodingContainer<GeoJSONObject.Key> {
    /// Returns the coordinate system that the object declares, or else the inherited one.
    fileprivate func system(or inherited: CoordinateSystem?, among systems: GeoJSONSystems) throws -> CoordinateSystem?
    {
        guard let declaration = try decodeIfPresent(GeoJSONSystems.Declaration.self, forKey: .crs) else {
            return inherited
        }
        return try systems.system(declaration)
    }
}

private struct Position: Decodable {
    let x, y: Double

    init(from decoder: any Decoder) throws {
        var numbers = try decoder.unkeyedContainer()
        (x, y) = try (numbers.decode(Double.self), numbers.decode(Double.self))
    }

    func coordinate(in system: CoordinateSystem?) throws -> Coordinate {
        guard let system else { return try Coordinate(checkingLatitude: y, longitude: x) }
        guard !system.isProjected || abs(x) > 180 || abs(y) > 90 else {
            throw GeoParseError(
                "has \(x), \(y), which look like degrees, but the file is in \(system.name). Choose EPSG:4326 if they are"
            )
        }
        guard let position = system.position(x: x, y: y) else {
            throw GeoParseError("has \(x), \(y), which lies far outside the area of \(system.name)")
        }
        return position
    }
}

/// Any JSON value as text. Nil for null.
private struct PropertyValue: Decodable {
    let text: String?

    init(from decoder: any Decoder) throws {
        let value = try decoder.singleValueContainer()
        if value.decodeNil() {
            text = nil
        } else if let string = try? value.decode(String.self) {
            text = string.withoutStrayControls
        } else if let number = try? value.decode(Double.self) {
            // Long identifiers are not exact as doubles.
            text =
                abs(number) > 9e15
                ? (try? value.decode(Decimal.self))?.description : FieldValue.number(number).description
        } else if let flag = try? value.decode(Bool.self) {
            text = String(flag)
        } else if let list = try? value.decode([Self].self) {
            text = list.compactMap(\.text).joined(separator: ", ")
        } else {
            let entries = try value.decode([String: Self].self).compactMapValues(\.text).sorted { $0.key < $1.key }
            text = entries.map { "\($0.key): \($0.value)" }.joined(separator: ", ")
        }
    }
}
