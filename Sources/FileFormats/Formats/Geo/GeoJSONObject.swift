import Foundation
import TrigpointCore

/// A feature or a bare geometry of RFC 7946. A collection has no feature of its own.
struct GeoJSONObject: Decodable {
    fileprivate enum Key: CodingKey { case type, id, properties, geometry, geometries, coordinates }

    let feature: GeoFeature?

    init(from decoder: any Decoder) throws {
        let object = try decoder.container(keyedBy: Key.self)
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
                try feature.add(object.nestedContainer(keyedBy: Key.self, forKey: .geometry))
            }
        default: try feature.add(object)
        }
        self.feature = feature
    }
}

extension GeoFeature {
    /// Adds a geometry's positions. The parser's limit on nesting bounds the recursion.
    fileprivate mutating func add(_ geometry: KeyedDecodingContainer<GeoJSONObject.Key>) throws {
        func coordinates<Value: Decodable>(_ type: Value.Type) throws -> Value {
            try geometry.decode(type, forKey: .coordinates)
        }
        func line(_ positions: [Position]) -> [Vertex] { positions.map { Vertex(position: $0.coordinate) } }
        func polygon(_ rings: [[Position]]) throws -> [Ring] {
            try rings.map {
                guard let ring = Ring($0.map(\.coordinate)) else { throw GeoParseError.shortRing }
                return ring
            }
        }
        switch try geometry.decode(String.self, forKey: .type) {
        case "Point": points += line([try coordinates(Position.self)])
        case "MultiPoint": points += line(try coordinates([Position].self))
        case "LineString": lines.append(line(try coordinates([Position].self)))
        case "MultiLineString": lines += try coordinates([[Position]].self).map(line)
        case "Polygon": polygons.append(try polygon(coordinates([[Position]].self)))
        case "MultiPolygon": polygons += try coordinates([[[Position]]].self).map(polygon)
        case "GeometryCollection":
            var members = try geometry.nestedUnkeyedContainer(forKey: .geometries)
            while !members.isAtEnd { try add(members.nestedContainer(keyedBy: GeoJSONObject.Key.self)) }
        case let type: throw GeoParseError("has the type “\(type.prefix(40))”, which GeoJSON does not know")
        }
    }
}

private struct Position: Decodable {
    let coordinate: Coordinate

    init(from decoder: any Decoder) throws {
        var numbers = try decoder.unkeyedContainer()
        let (longitude, latitude) = try (numbers.decode(Double.self), numbers.decode(Double.self))
        coordinate = try Coordinate(checkingLatitude: latitude, longitude: longitude)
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
            text = string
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
