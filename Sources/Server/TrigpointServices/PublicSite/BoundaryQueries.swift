import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointCore

extension Connection {
    var boundaries: BoundaryQueries { BoundaryQueries(db: self) }
}

/// The queries for where a project is, and where the public may report.
struct BoundaryQueries {
    /// In metres: how far from the middle of the newest reports one may lie and still count as local.
    private static let localRadius = 50_000.0

    let db: Connection

    func contains(_ position: Coordinate, in access: ProjectAccess) throws -> Bool {
        let site = access.project.site
        guard site.boundary == .areas else { return site.boundary == nil || site.homeView?.contains(position) != false }
        let areas = try AreaLocator(within: BoundingBox(around: [position]), in: access.asSystem(), db)
        // With no areas at all, such a boundary would turn everyone away.
        return try areas.name(at: position) != nil
            || !db.exists("SELECT 1 FROM areas WHERE project_key = \(access.key)")
    }

    func require(_ position: Coordinate?, isInside access: ProjectAccess) throws {
        guard access.project.site.boundary != nil else { return }
        guard let position else { throw Problem.positionNeeded }
        guard try contains(position, in: access) else { throw Problem.outsideBoundary(of: access.project.name) }
    }

    /// Returns the owner's home view, or else the box of the boundary's areas, or else that of the newest reports.
    func homeView(of access: ProjectAccess) throws -> BoundingBox? {
        if let chosen = access.project.site.homeView { return chosen }
        if access.project.site.boundary == .areas {
            let boxes = try db.rows(
                "SELECT west, south, east, north FROM areas WHERE \(access.visibleAreas) LIMIT 1000"
            ) { try $0.box() ?? .world }
            if let first = boxes.first { return boxes.reduce(first) { $0.union($1) } }
        }
        return try boxOfLocalReports(in: access)
    }

    /// Leaves out strays, such as a holiday photo. Returns nil unless most reports lie together.
    private func boxOfLocalReports(in access: ProjectAccess) throws -> BoundingBox? {
        let positions = try db.rows(
            "SELECT latitude, longitude FROM reports WHERE \(access.publishedReports) ORDER BY created_at DESC, key DESC LIMIT 200"
        ) { try $0.position() }.compactMap { $0.map(access.project.published) }
        guard !positions.isEmpty,
            let middle = Coordinate(
                latitude: positions.map(\.latitude).sorted()[positions.count / 2],
                longitude: positions.map(\.longitude).sorted()[positions.count / 2])
        else { return nil }
        let local = positions.filter { $0.distance(to: middle) <= Self.localRadius }
        guard 2 * local.count > positions.count else { return nil }
        return BoundingBox(around: local)?.union(BoundingBox(around: middle, radius: 500))
    }
}

extension SiteSettings {
    func validate() throws(Problem) {
        guard colour.map({ $0.wholeMatch(of: /#[0-9a-fA-F]{6}/.matchingSemantics(.unicodeScalar)) != nil }) ?? true
        else {
            throw .invalid("site.colour", "must be a colour such as #1a5e3a")
        }
        guard [nil, .homeView, .areas].contains(boundary) else {
            throw .invalid("site.boundary", "must be home_view or areas")
        }
        guard boundary != .homeView || homeView != nil else { throw .invalid("site.boundary", "needs a home view") }
    }
}

extension Problem {
    package static let positionNeeded = Problem(
        422, .outsideBoundary, "No position", "This report has no position. Show where it is on the map.",
        field: "latitude"
    ).because("position_needed")

    static func outsideBoundary(of project: String) -> Problem {
        Problem(
            422, .outsideBoundary, "Outside the boundary",
            "That spot is outside the area that \(project) covers. Choose one inside it, or tell whoever looks after that place.",
            field: "latitude"
        ).because("outside_boundary", ["project": project])
    }
}
