import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

package struct FeedQuery: Sendable {
    /// The reader's position, for ranking by distance.
    package var reader: Coordinate?
    /// Nil uses the project's default order.
    package var order: FeedOrder?
    package var place: Place.ID?
    package var author: String?

    package init(reader: Coordinate? = nil, order: FeedOrder? = nil, place: Place.ID? = nil, author: String? = nil) {
        self.reader = reader
        self.order = order
        self.place = place
        self.author = author
    }
}

/// Lists a project's public posts for browsing.
package struct Feed: Sendable {
    private static let albumSize = 5

    let store: Store
    let cache: BlockCache

    package func posts(
        in slug: String, _ query: FeedQuery, _ page: PageRequest, as caller: Caller
    ) async throws -> FeatureCollection<Report> {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            let order = query.order ?? access.project.community.feedOrder
            try order.validate("order")
            var conditions: [SQL] = []
            if let place = query.place {
                conditions.append(
                    "place_key = \(try db.places.find(place, in: access).key) AND \(access.isShownInFull)")
            }
            if let author = query.author {
                conditions.append(try access.isAuthoredBy(access.author(named: author, db)).sql)
            }
            let found =
                try order == .ranked && conditions.isEmpty
                ? ranked(from: query.reader, page, in: access, db)
                : db.reports.list(
                    where: .all(
                        [access.publishedReports, query.author == nil ? access.isUnmuted("reports.author_id") : "TRUE"]
                            + conditions), in: access, page)

            let albums = conditions.isEmpty ? try albums(of: found.features, in: access, db) : [:]
            let cards = found.features.map { report in
                var card = report.withPublicCopies
                // Members and the author get the exact position, but the distance is always from the rounded one, which
                // the ranking uses.
                let isRounded = access.roundsPositions && !access.seesPrivateParts(of: report)
                let position = isRounded ? report.position : report.position.map(access.project.published)
                card.properties.distanceM = position.flatMap { query.reader?.distance(to: $0).rounded() }
                card.properties.album = report.place.flatMap { albums[$0.id] }.map {
                    Array($0.filter { $0.reportID != report.id }.prefix(Self.albumSize))
                }
                return card
            }
            return FeatureCollection(cards, nextCursor: found.nextCursor)
        }
    }

    /// Returns the newest posts, without their fields, of those in the box and the area if they are given.
    package func newest(
        _ count: Int, in slug: String, within box: BoundingBox?, area: Area.ID?, as caller: Caller
    ) async throws -> [Report] {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            let outline = try area.flatMap { try db.areas.preparedOutline(of: $0, in: access) }
            let search = try Search(ReportFilter(bbox: outline?.bounds ?? box), asPublished: true, in: access, db)
            let page = try PageRequest(limit: count)
            let found =
                try outline.map { outline in
                    try search.findByScan(page, order: .newestFirst, cache) { position in
                        position.map { outline.contains($0) && box?.contains($0) != false } ?? false
                    }
                } ?? search.find(page, order: .newestFirst, cache)
            return try db.reports.listWithoutFields(withKeys: found.prefix(count).map(\.key), in: access)
                .map(\.withPublicCopies)
        }
    }

    package func ownPosts(in slug: String, _ page: PageRequest, as caller: Caller) async throws -> FeatureCollection<
        Report
    > {
        let user = try caller.signedIn()
        return try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            return try db.reports.list(where: "\(access.listedReports) AND author_id = \(user.id)", in: access, page)
        }
    }

    private func ranked(
        from reader: Coordinate?, _ page: PageRequest, in access: ProjectAccess, _ db: Connection
    ) throws -> FeatureCollection<Report> {
        try access.requirePublicPositions()
        let cursor = try FeedCursor(page, from: reader, db)
        let best = try RankedSearch.best(page.rowsToFetch, after: cursor, in: access, db)
        let (ranks, next) = try db.reports.fit(page, to: best.map { ReportKey($0.key) }).trimToPage(
            best, cursor: cursor.text)
        return FeatureCollection(
            try db.reports.list(withKeys: ranks.map { ReportKey($0.key) }, in: access), nextCursor: next)
    }

    private func albums(
        of reports: [Report], in access: ProjectAccess, _ db: Connection
    ) throws -> [Place.ID: [AlbumEntry]] {
        try Set(reports.compactMap(\.place?.id)).reduce(into: [:]) { albums, place in
            albums[place] = try db.rows(
                """
                SELECT reports.id AS report_id, title, photos.id AS photo_id, \(StoredRetouch.columns)
                FROM reports JOIN photos ON report_key = key AND ordinal = 0
                WHERE place_key = (SELECT key FROM places WHERE project_key = \(access.key) AND id = \(place))
                    AND \(access.isPublished) AND \(access.isShownInFull) AND \(access.isUnmuted("reports.author_id"))
                ORDER BY created_at DESC, key DESC LIMIT \(Self.albumSize + 1)
                """
            ) {
                try AlbumEntry(
                    reportID: $0["report_id"], title: $0["title"],
                    cardURL: access.url(
                        of: $0["photo_id"], API.card, copy: StoredRetouch(&$0, in: access.project).whole?.fingerprint))
            }
        }
    }
}

extension FeedOrder {
    func validate(_ field: String) throws(Problem) {
        guard self == .ranked || self == .newest else { throw .invalid(field, "must be ranked or newest") }
    }
}
