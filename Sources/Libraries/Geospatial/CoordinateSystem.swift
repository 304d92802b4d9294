import CPROJ
import Synchronization
import TrigpointCore

/// A coordinate reference system from PROJ's database, whose positions it converts to WGS 84.
public final class CoordinateSystem: Sendable {
    public enum Failure: Error, Hashable, CustomStringConvertible {
        case unknown
        case notConvertible

        /// The reason, worded to follow the system's name.
        public var description: String {
            switch self {
            case .unknown: "is not a known coordinate system, such as EPSG:27700"
            case .notConvertible: "has no exact conversion to latitudes and longitudes on WGS 84"
            }
        }
    }

    /// How many degrees a position may lie outside the system's area. Countries use one UTM zone far beyond its edges.
    private static let margins = (latitude: 5.0, longitude: 15.0)

    /// The authority and the code, such as `EPSG:27700`.
    public let name: String
    /// Whether its coordinates are eastings and northings, and not degrees.
    public let isProjected: Bool
    private let area: (west: Double, south: Double, east: Double, north: Double)
    private let transformation: Mutex<Transformation>

    /// Looks up a system by its code, or by the URN or URL that GeoJSON and GML use. Returns nil for WGS 84 itself.
    ///
    /// Only the authority and the code reach PROJ, whose own syntax could name files. This blocks the thread.
    public static func named(_ text: String) throws(Failure) -> CoordinateSystem? {
        let parts = text.uppercased().split { ":/# ".contains($0) }
        guard let code = parts.last else { throw .unknown }
        guard code != "CRS84" else { return nil }
        let authority =
            parts.count == 1 ? "EPSG" : ["EPSG", "ESRI"].first { name in parts.contains { $0.hasPrefix(name) } }
        guard let authority, let number = UInt32(code) else { throw .unknown }
        return authority == "EPSG" && number == 4326 ? nil : try CoordinateSystem(authority: authority, code: number)
    }

    private init(authority: String, code: UInt32) throws(Failure) {
        let context = proj_context_create()
        proj_log_level(context, PJ_LOG_NONE)
        proj_context_set_enable_network(context, 0)
        let transformation = Transformation(context: context)
        let source = proj_create_from_database(context, authority, String(code), PJ_CATEGORY_CRS, 0, nil)
        let target = proj_create_from_database(context, "EPSG", "4326", PJ_CATEGORY_CRS, 0, nil)
        defer { for object in [source, target] { proj_destroy(object) } }
        guard source != nil else { throw .unknown }

        // Without a known shift between the datums, PROJ would assume none, and be hundreds of metres off.
        let found = "ALLOW_BALLPARK=NO".withCString {
            proj_create_crs_to_crs_from_pj(context, source, target, nil, [$0, nil])
        }
        defer { proj_destroy(found) }
        let kind = proj_get_type(source)
        guard found != nil, kind != PJ_TYPE_VERTICAL_CRS, kind != PJ_TYPE_GEOCENTRIC_CRS,
            let operation = proj_normalize_for_visualization(context, found)
        else { throw .notConvertible }
        transformation.operation = operation

        var area = (west: -180.0, south: -90.0, east: 180.0, north: 90.0)
        proj_get_area_of_use(context, source, &area.west, &area.south, &area.east, &area.north, nil)
        let horizontal = kind == PJ_TYPE_COMPOUND_CRS ? proj_crs_get_sub_crs(context, source, 0) : nil
        defer { proj_destroy(horizontal) }
        name = "\(authority):\(code)"
        isProjected = proj_get_type(horizontal ?? source) == PJ_TYPE_PROJECTED_CRS
        self.area = area
        self.transformation = Mutex(transformation)
    }

    /// Converts an easting and a northing, or a longitude and a latitude, whatever order the system itself declares.
    ///
    /// - Returns: Nil if the result lies far outside the system's area, as when it is the wrong system.
    public func position(x: Double, y: Double) -> Coordinate? {
        let result = transformation.withLock { proj_trans($0.operation, PJ_FWD, proj_coord(x, y, 0, .infinity)).xy }
        guard let position = Coordinate(latitude: result.y, longitude: result.x) else { return nil }
        let width = area.east - area.west + (area.east < area.west ? 360 : 0) + 2 * Self.margins.longitude
        let eastward = (position.longitude - area.west + Self.margins.longitude + 360)
            .truncatingRemainder(dividingBy: 360)
        let isInside =
            eastward <= width && position.latitude >= area.south - Self.margins.latitude
            && position.latitude <= area.north + Self.margins.latitude
        return isInside ? position : nil
    }
}

/// Owns PROJ's objects. It is `@unchecked Sendable` because it is used only under `CoordinateSystem`'s lock.
private final class Transformation: @unchecked Sendable {
    let context: OpaquePointer?
    var operation: OpaquePointer?

    init(context: OpaquePointer?) { self.context = context }

    deinit {
        proj_destroy(operation)
        proj_context_destroy(context)
    }
}
