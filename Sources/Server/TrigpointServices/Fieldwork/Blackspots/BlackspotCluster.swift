import Database
import TrigpointAPI
import TrigpointCommon

/// The reports of one blackspot. The worse of two has more open ones, then more in all, then the older one.
package struct BlackspotCluster: Comparable, Sendable {
    struct Member: Sendable {
        let position: Coordinate
        let key: ReportKey
        let createdAt: Timestamp
        let cleanedAt: Timestamp?
        let isOpen: Bool
    }

    package static let trendDays = 30
    /// In metres.
    private static let (margin, placeReach) = (10.0, 300.0)

    private let members: [Member]
    private let openCount: Int
    private let firstKey: ReportKey

    init(_ members: [Member]) {
        self.members = members
        openCount = members.count(where: \.isOpen)
        firstKey = members.lazy.map(\.key).min() ?? ReportKey(0)
    }

    package static func < (left: Self, right: Self) -> Bool {
        (left.openCount, left.members.count, right.firstKey) < (right.openCount, right.members.count, left.firstKey)
    }

    package static func == (left: Self, right: Self) -> Bool { left.firstKey == right.firstKey }

    func blackspot(
        rank: Int, at now: Timestamp, in access: ProjectAccess, _ db: Connection, towns: Gazetteer
    ) throws -> Blackspot? {
        let positions = members.map(\.position)
        guard let ring = Ring(around: positions, margin: Self.margin), let box = BoundingBox(around: positions) else {
            return nil
        }
        let oldestOpen = members.filter(\.isOpen).sorted { $0.createdAt < $1.createdAt }.prefix(
            ReportSelection.maxCount)
        let (lately, before) = (now + .days(-Self.trendDays), now + .days(-2 * Self.trendDays))
        let (cleanUps, returns) = recurrence(in: access.project)
        return try Blackspot(
            geometry: MultiPolygon(Outline(ring)),
            properties: BlackspotProperties(
                rank: rank, centre: Point(box.centre), bbox: [box.west, box.south, box.east, box.north],
                nearestPlace: Self.name(of: box.centre, in: access, db, towns: towns), count: members.count,
                openCount: openCount,
                openReports: db.values(
                    "SELECT id FROM reports WHERE key IN \(list: oldestOpen.map(\.key)) ORDER BY created_at, key"
                ),
                recentCount: members.count { $0.createdAt > lately },
                earlierCount: members.count { $0.createdAt > before && $0.createdAt <= lately },
                cleanUps: cleanUps, returns: returns))
    }

    /// A clean-up is a day on which something was cleaned, and ends with that day's last.
    private func recurrence(in project: some ProjectDetails) -> (cleanUps: Int, returns: Int) {
        let (zone, cleanings) = (project.zone, members.compactMap(\.cleanedAt))
        let ends = Dictionary(cleanings.map { (zone.localTime(at: $0).date, $0) }, uniquingKeysWith: max).values
            .sorted()
        var (passed, followed) = (0, Set<Int>())
        for time in members.map(\.createdAt).sorted() {
            while passed < ends.count, ends[passed] < time { passed += 1 }
            if passed > 0 { followed.insert(passed) }
        }
        return (ends.count, followed.count)
    }

    private static func name(
        of centre: Coordinate, in access: ProjectAccess, _ db: Connection, towns: Gazetteer
    ) throws -> String? {
        let places = try db.places.list(where: "TRUE", nearestTo: centre, limit: 1, in: access)
        if let place = places.first, place.position?.distance(to: centre) ?? .infinity <= placeReach {
            return place.name
        }
        if let area = try db.areas.find(containing: centre, in: access) { return area.properties.name }
        return towns.relativeDescription(of: centre)
    }
}
