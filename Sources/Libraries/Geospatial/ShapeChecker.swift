import CGEOS
import TrigpointCore

/// Checks, repairs and compares polygons with GEOS.
public final class ShapeChecker {
    /// What is wrong with an outline.
    public struct Flaw: Sendable {
        /// GEOS's reason in lower case, such as `self-intersection`.
        public let reason: String
        /// The valid outline that covers the same land, or nil if it encloses none.
        public let repaired: Outline?
        /// Whether it crosses itself so often that no repair was tried.
        public var isTangled = false
    }

    /// The land that two outlines have in common, as a share of each, from 0 to 1.
    public struct Overlap: Sendable {
        public let ofFirst: Double
        public let ofSecond: Double
    }

    private let context = GEOS_init_r()

    public init() {}

    deinit { GEOS_finish_r(context) }

    /// Returns nil if the outline is valid.
    public func flaw(in outline: Outline) -> Flaw? {
        guard let shape = geometry(of: outline) else { return Flaw(reason: "not a polygon", repaired: nil) }
        defer { GEOSGeom_destroy_r(context, shape) }
        guard GEOSisValid_r(context, shape) != 1 else { return nil }
        let text = GEOSisValidReason_r(context, shape)
        defer { GEOSFree_r(context, text) }
        let reason = text.map { String(cString: $0).prefix { $0 != "[" }.lowercased() } ?? "invalid"
        guard !Tangle.isTangled(outline.rings.map { Self.onPlane($0, of: outline) }) else {
            return Flaw(reason: reason, repaired: nil, isTangled: true)
        }
        return Flaw(reason: reason, repaired: repair(shape))
    }

    /// Returns nil if an outline is invalid or empty. It measures in degrees, which keeps the shares of a field right.
    public func overlap(of first: Outline, and second: Outline) -> Overlap? {
        let (one, other) = (geometry(of: first), geometry(of: second, near: first))
        let shared = one == nil || other == nil ? nil : GEOSIntersection_r(context, one, other)
        let areas = [shared, one, other].compactMap(\.self).map { shape in
            defer { GEOSGeom_destroy_r(context, shape) }
            var area = 0.0
            GEOSArea_r(context, shape, &area)
            return area
        }
        guard areas.count == 3, areas[1] > 0, areas[2] > 0 else { return nil }
        return Overlap(ofFirst: areas[0] / areas[1], ofSecond: areas[0] / areas[2])
    }

    private func repair(_ shape: OpaquePointer) -> Outline? {
        let parameters = GEOSMakeValidParams_create_r(context)
        defer { GEOSMakeValidParams_destroy_r(context, parameters) }
        // This method joins overlapping parts. The default one would cut their overlap out.
        GEOSMakeValidParams_setMethod_r(context, parameters, GEOS_MAKE_VALID_STRUCTURE)
        GEOSMakeValidParams_setKeepCollapsed_r(context, parameters, 0)
        guard let valid = GEOSMakeValidWithParams_r(context, shape, parameters) else { return nil }
        defer { GEOSGeom_destroy_r(context, valid) }
        let parts = (0..<max(GEOSGetNumGeometries_r(context, valid), 0)).map { GEOSGetGeometryN_r(context, valid, $0) }
        return Outline(polygons: parts.map(rings).filter { !$0.isEmpty })
    }

    /// GEOS works on a plane, so longitudes go on past the antimeridian instead of jumping.
    private static func onPlane(_ ring: Ring, of outline: Outline) -> [SIMD2<Double>] {
        let origin = outline.polygons[0][0].points[0].longitude
        return ring.points.map { SIMD2($0.longitude + (($0.longitude - origin) / -360).rounded() * 360, $0.latitude) }
    }

    private func geometry(of outline: Outline, near other: Outline? = nil) -> OpaquePointer? {
        var polygons = outline.polygons.map { polygon in
            var rings = polygon.map { ring in
                let numbers = Self.onPlane(ring, of: other ?? outline).flatMap { [$0.x, $0.y] }
                return GEOSGeom_createLinearRing_r(
                    context, GEOSCoordSeq_copyFromBuffer_r(context, numbers, UInt32(ring.points.count), 0, 0))
            }
            let shell = rings.removeFirst()
            return GEOSGeom_createPolygon_r(context, shell, &rings, UInt32(rings.count))
        }
        return GEOSGeom_createCollection_r(
            context, Int32(GEOS_MULTIPOLYGON.rawValue), &polygons, UInt32(polygons.count))
    }

    private func rings(of polygon: OpaquePointer?) -> [Ring] {
        guard GEOSGeomTypeId_r(context, polygon) == Int32(GEOS_POLYGON.rawValue) else { return [] }
        let holes = (0..<max(GEOSGetNumInteriorRings_r(context, polygon), 0)).map {
            GEOSGetInteriorRingN_r(context, polygon, $0)
        }
        return ([GEOSGetExteriorRing_r(context, polygon)] + holes).compactMap { ring in
            let (sequence, count) = (GEOSGeom_getCoordSeq_r(context, ring), GEOSGetNumCoordinates_r(context, ring))
            var numbers = [Double](repeating: 0, count: 2 * Int(max(count, 0)))
            GEOSCoordSeq_copyToBuffer_r(context, sequence, &numbers, 0, 0)
            return Ring(
                stride(from: 0, to: numbers.count, by: 2).compactMap {
                    Coordinate(latitude: numbers[$0 + 1], longitude: numbers[$0])
                })
        }
    }
}
