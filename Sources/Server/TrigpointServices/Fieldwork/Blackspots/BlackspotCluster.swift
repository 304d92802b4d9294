import Database
import TrigpointAPI
import TrigpointCommon

/// The reports of one blackspot. A worse blackspot compares as greater: it has more open reports, then more reports in
/// total, then the older first report.
package struct BlackspotCluster: Comparable, Sendable {
    struct Member: Sendable {
        let position: Coordinate
        let key: ReportKey
        /// Nil if it was imported with no date.
        let createdAt: Timestamp?
        let cleanedAt: Timestamp?
        let isOpen: Bool
    }

    package static let trendDays = 30
    /// In metres: the padding around the reports, and how far away a place can be and still name the blackspot.
    private static let (margin, maxPlaceDistance) = (10.0, 300.0)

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
        rank: Int, at now: Timestamp, in access: ProjectAccess, _ db: Connection, areas: AreaLocator, towns: Gazetteer
    ) throws -> Blackspot? {
        let positions = members.map(\.position)
        guard let ring = Ring(around: positions, margin: Self.margin), let box = BoundingBox(around: positions) else {
            return nil
        }
        let oldestOpen = members.filter(\.isOpen).sorted { $0.createdAt ?? now < $1.createdAt ?? now }.prefix(
            ReportSelection.maxCount)
        let (recentStart, earlierStart) = (now + .days(-Self.trendDays), now + .days(-2 * Self.trendDays))
        let dates = members.compactMap(\.createdAt)
        let (cleanUps, returns) = recurrence(in: access.project)
        return try Blackspot(
            geometry: MultiPolygon(Outline(ring)),
            properties: BlackspotProperties(
                rank: rank, centre: Point(box.centre), bbox: [box.west, box.south, box.east, box.north],
                nearestPlace: name(of: box.centre, in: access, db, areas: areas, towns: towns),
                count: members.count,
                openCount: openCount,
                openReports: db.values(
                    "SELECT id FROM reports WHERE key IN \(list: oldestOpen.map(\.key)) ORDER BY created_at, key"
                ),
                recentCount: dates.count { $0 > recentStart },
                earlierCount: dates.count { $0 > earlierStart && $0 <= recentStart },
                cleanUps: cleanUps, returns: returns))
    }

    /// Counts the clean-ups, and how many of them were followed by a new report before the next one. A clean-up is a
    /// day on which a report was cleaned, and it ends with that day's last cleaning.
    private func recurrence(in project: some ProjectDetails) -> (cleanUps: Int, returns: Int) {
        let (zone, cleanings) = (project.zone, members.compactMap(\.cleanedAt))
        let ends = Dictionary(cleanings.map { (zone.localTime(at: $0).date, $0) }, uniquingKeysWith: max).values
            .sorted()
        var (endedCount, followedByReport) = (0, Set<Int>())
        for time in members.compactMap(\.createdAt).sorted() {
            while endedCount < ends.count, ends[endedCount] < time { endedCount += 1 }
            if endedCount > 0 { followedByReport.insert(endedCount) }
        }
        return (ends.count, followedByReport.count)
    }

    private func name(
        of centre: Coordinate, in access: ProjectAccess, _ db: Connection, areas: AreaLocator, towns: Gazetteer
    ) throws -> String? {
        let places = try db.places.list(
            where: "TRUE", nearestTo: centre, within: Self.maxPlaceDistance, limit: 1, in: access)
        let nearest = members.sorted { $0.position.distance(to: centre) < $1.position.distance(to: centre) }.prefix(20)
        let address: String? = try db.value(
            "SELECT street_address FROM reports WHERE key IN \(list: nearest.map(\.key)) AND street_address IS NOT NULL ORDER BY key LIMIT 1"
        )
        return try places.first?.name ?? address ?? areas.name(at: centre) ?? towns.relativeDescription(of: centre)
    }
}
