import TrigpointCore

/// Writes a FeatureCollection, with a feature on each line.
public struct GeoJSONWriter: FeatureWriter {
    public let opening: String
    public let separator = ",\n"
    public let closing = "\n]}\n"

    /// Creates a writer.
    ///
    /// - Parameter members: Extra members of the collection, as a JSON object.
    public init(members: [UInt8] = Array("{}".utf8)) {
        let more = String(decoding: members.dropFirst().dropLast(), as: UTF8.self)
        opening = #"{"type":"FeatureCollection","# + (more.isEmpty ? "" : more + ",") + "\"features\":[\n"
    }

    public func write(_ feature: FlatFeature, to text: inout String) {
        text += String(decoding: Self.json(of: feature), as: UTF8.self)
    }

    /// Encodes one feature.
    ///
    /// - Parameter members: Extra members of the feature, as a JSON object that is not empty.
    public static func json(of feature: FlatFeature, members: [UInt8]? = nil) -> [UInt8] {
        let json = JSONOutput()
        json.write(verbatim: #"{"type":"Feature","id":"#)
        json.write(feature.id)
        json.write(verbatim: #","geometry":"# + (feature.shape.map(geometry) ?? "null") + #","properties":"#)
        json.open("{", "}")
        for (column, value) in feature.values {
            json.beginMember(at: 1, key: column)
            switch value {
            case nil: json.write(verbatim: "null")
            case .flag(let flag): json.write(verbatim: String(flag))
            case .number(let number): if (try? json.write(number)) == nil { json.write(verbatim: "null") }
            case let other?: json.write(other.description)
            }
        }
        json.close(to: 0)
        json.write(verbatim: members.map { "," + String(decoding: $0.dropFirst(), as: UTF8.self) } ?? "}")
        return json.bytes
    }

    private static func geometry(_ shape: FlatFeature.Shape) -> String {
        func pair(_ position: Coordinate) -> String { "[\(position.longitude),\(position.latitude)]" }
        func list<Item>(_ items: [Item], _ text: (Item) -> String) -> String {
            "[\(items.map(text).joined(separator: ","))]"
        }
        let (type, coordinates) =
            switch shape {
            case .point(let position): ("Point", pair(position))
            case .lines(let lines): ("MultiLineString", list(lines) { list($0.asLine, pair) })
            case .polygons(let outline):
                ("MultiPolygon", list(outline.withRFC7946Winding) { list($0) { list($0, pair) } })
            }
        return #"{"type":"\#(type)","coordinates":\#(coordinates)}"#
    }
}
