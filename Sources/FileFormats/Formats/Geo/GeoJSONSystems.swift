import Geospatial
import Synchronization
import TrigpointCore

/// The coordinate systems of a GeoJSON file. RFC 7946 dropped the `crs` member, but GIS programs still write it: for
/// the whole collection or, like PostGIS, in each geometry.
final class GeoJSONSystems: Sendable {
    /// A `crs` member.
    struct Declaration: Decodable {
        private enum Key: CodingKey { case properties, name, code, href }

        let name: String

        init(from decoder: any Decoder) {
            let properties = try? decoder.container(keyedBy: Key.self).nestedContainer(
                keyedBy: Key.self, forKey: .properties)
            let texts = [Key.name, .code, .href].compactMap { try? properties?.decode(String.self, forKey: $0) }
            let written =
                texts.first ?? (try? properties?.decode(Int.self, forKey: .code)).map(String.init)
                ?? (try? decoder.singleValueContainer().decode(String.self)) ?? ""
            name = String(written.unicodeScalars.filter { !$0.isControl })
        }
    }

    static let key = CodingUserInfoKey(rawValue: "systems") ?? { preconditionFailure("a key can be any text") }()
    /// Each takes a while to look up.
    private static let maxSystems = 20

    /// The system of features that declare none. Nil stands for WGS 84.
    let collection: CoordinateSystem?
    private let known = Mutex<[String: Result<CoordinateSystem?, CoordinateSystem.Failure>]>([:])

    init(collection: CoordinateSystem?) { self.collection = collection }

    func system(_ declaration: Declaration) throws -> CoordinateSystem? {
        let result = try known.withLock { known in
            if let result = known[declaration.name] { return result }
            guard known.count < Self.maxSystems else { throw GeoParseError("has one coordinate system too many") }
            let result = Result { () throws(CoordinateSystem.Failure) in try CoordinateSystem.named(declaration.name) }
            known[declaration.name] = result
            return result
        }
        do { return try result.get() } catch {
            throw GeoParseError("has the crs “\(declaration.name.prefix(60))”, which \(error)")
        }
    }
}
