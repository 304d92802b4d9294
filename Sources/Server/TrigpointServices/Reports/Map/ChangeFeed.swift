import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Keeps clients' copies of a part of the map up to date.
///
/// A client first gets a snapshot of the reports in its box, cell by cell, and then the box's entries in the change
/// log.
package struct ChangeFeed: Sendable {
    private struct Cursor {
        /// A hash of the box and the reader's permissions. If either changes, the client starts again.
        let scopeHash: Int64
        var lastChange: Int64
        /// The cell and key of the last report sent in the snapshot. Nil once the snapshot is complete.
        var lastSent: (cell: Int64, key: Int64)?

        let key: String

        /// An HMAC that ties the change number to the box. Without it, a reader could replay old changes for any box,
        /// and so find where a report was before it was moved or removed.
        var signature: Int64 {
            hmacSHA256(for: Array("\(scopeHash) \(lastChange)".utf8), key: Array(key.utf8)).prefix(7)
                .reduce(0) { $0 << 8 | Int64($1) }
        }

        var text: String { PageRequest.cursor(of: signature, lastChange, lastSent?.cell ?? -1, lastSent?.key ?? 0) }
    }

    let store: Store

    package func changes(
        in slug: String, within box: BoundingBox, _ page: PageRequest, as caller: Caller
    ) async throws -> MapChanges {
        let key = try await store.privateKey(for: .cursors)
        return try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            try access.requirePublicPositions()
            let bounds: [(Int64, Int64)] = try db.rows(
                "SELECT first_change, last_change FROM projects WHERE key = \(access.key)"
            ) {
                try ($0["first_change"], $0["last_change"])
            }
            let (first, last) = bounds.first ?? (0, 0)
            let scopeHash = Self.scopeHash(of: box, in: access)
            let given = try page.cursorNumbers(count: 4) ?? [0, -1, 0, 0]
            let cursor = Cursor(
                scopeHash: scopeHash, lastChange: given[1], lastSent: given[2] < 0 ? nil : (given[2], given[3]),
                key: key)
            guard given[0] == cursor.signature, (first...last).contains(cursor.lastChange) else {
                let start = Cursor(scopeHash: scopeHash, lastChange: last, lastSent: (0, 0), key: key)
                var changes = try snapshotPage(in: box, after: start, page, access, db)
                changes.startsAfresh = true
                return changes
            }
            guard cursor.lastSent != nil else {
                return try changeLogPage(in: box, after: cursor, upTo: last, page, access, db)
            }
            var changes = try snapshotPage(in: box, after: cursor, page, access, db)
            changes.hasMore = changes.hasMore || cursor.lastChange < last
            return changes
        }
    }

    private static func scopeHash(of box: BoundingBox, in access: ProjectAccess) -> Int64 {
        let project = access.project
        let reader = [access.user?.id.description, access.role?.rawValue, String(project.isPublic)]
        let digest = SHA256Digest(
            ofParts: [project.id.description, box.description] + reader
                + access.publicFields.fingerprintParts.map(Optional.some))
        return Int64(digest.description.prefix(10), radix: 16) ?? 0
    }

    private func snapshotPage(
        in box: BoundingBox, after start: Cursor, _ page: PageRequest, _ access: ProjectAccess, _ db: Connection
    ) throws -> MapChanges {
        let positions = try access.publicPositions
        var (found, cursor) = ([(cell: Int64, key: Int64)](), start)
        for keys in positions.keyRanges(covering: box) where found.count < page.rowsToFetch {
            let (cell, key) = start.lastSent ?? (0, 0)
            guard cell <= keys.upperBound else { continue }
            found += try db.rows(
                """
                SELECT \(positions.cell) AS shown_cell, key FROM reports
                WHERE \(access.publishedReports)
                    AND \(positions.isInCells(max(cell, keys.lowerBound)...keys.upperBound))
                    AND (\(unindexed: positions.cell), key) > (\(cell), \(key)) AND \(positions.isInside(box))
                ORDER BY \(positions.cell), key LIMIT \(page.rowsToFetch - found.count)
                """
            ) { try ($0["shown_cell"], $0["key"]) }
        }
        let page = try db.reports.fit(page, to: found.map { ReportKey($0.key) })
        cursor.lastSent = found.count > page.limit ? found[page.limit - 1] : nil
        return MapChanges(
            startsAfresh: false,
            reports: try db.map.reports(withKeys: found.prefix(page.limit).map { ReportKey($0.key) }, in: access),
            gone: [],
            cursor: cursor.text, hasMore: cursor.lastSent != nil)
    }

    private func changeLogPage(
        in box: BoundingBox, after start: Cursor, upTo last: Int64, _ page: PageRequest, _ access: ProjectAccess,
        _ db: Connection
    ) throws -> MapChanges {
        let found: [(number: Int64, key: Int64)] = try db.rows(
            """
            SELECT number, report_key FROM map_changes
            WHERE project_key = \(access.key) AND number > \(start.lastChange)
                AND (is_erased = \(true) OR \(PositionColumns.exact.isInside(box)))
            ORDER BY number LIMIT \(page.limit)
            """
        ) { try ($0["number"], $0["report_key"]) }
        let page = try db.reports.fit(page, to: found.map { ReportKey($0.key) })
        let entries = found.prefix(page.limit)
        var (cursor, shown, gone) = (start, [ReportKey](), [Report.ID]())
        cursor.lastChange = entries.count == page.limit ? entries[page.limit - 1].number : last
        try db.forEachRow(
            """
            SELECT key, id,
                COALESCE(\(access.isPublished) AND \(PositionColumns.published.isInside(box)), FALSE) AS is_shown
            FROM reports WHERE key IN \(list: Set(entries.map(\.key))) AND \(access.meetsContributorsLimit)
            """
        ) { row in
            let (key, id): (ReportKey, Report.ID) = try (row["key"], row["id"])
            if try row["is_shown", as: Bool.self] { shown.append(key) } else { gone.append(id) }
        }
        return MapChanges(
            startsAfresh: false, reports: try db.map.reports(withKeys: shown, in: access), gone: gone,
            cursor: cursor.text,
            hasMore: cursor.lastChange < last)
    }
}

extension Connection {
    var map: MapQueries { MapQueries(db: self) }
}

/// The queries for what maps show.
struct MapQueries {
    let db: Connection
    /// Returns the reports as the public sees them, so that a client's copy holds nothing private. The one exception is
    /// that members and the author see a report's content before it is released.
    func reports(withKeys keys: [ReportKey], in access: ProjectAccess) throws -> [MapReport] {
        try db.reports.list(withKeys: keys, in: access).compactMap { report in
            guard let position = report.position.map(access.project.published) else { return nil }
            let photo = report.photos.first?.published
            return MapReport(
                id: report.id, latitude: position.latitude, longitude: position.longitude, title: report.title,
                status: report.status, isOpen: access.project.settings.isOpen(report.status),
                fields: access.publicFields.publicValues(among: report.fields), createdAt: report.createdAt,
                sightings: report.sightings ?? 0, thumbnailURL: photo?.thumbnailURL, cardURL: photo?.cardURL,
                afterURL: report.afterPhotos?.first?.cardURL, awaitsRelease: report.awaitsRelease)
        }
    }
}
