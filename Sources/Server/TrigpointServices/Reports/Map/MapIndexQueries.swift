import Database
import TrigpointAPI

extension Connection {
    package var mapIndex: MapIndexQueries { MapIndexQueries(db: self) }
}

/// The queries that write the map index and its change log, for `ReportWriter`.
package struct MapIndexQueries {
    let db: Connection

    /// Moves a report in the map index, and logs the change. A nil entry means that the report is not on the map.
    func move(from old: MapIndex.Entry?, to new: MapIndex.Entry?, in access: ProjectAccess) throws {
        try logChanges([old, old?.position == new?.position ? nil : new].compactMap(\.self), in: access)
        guard old != new else { return }
        for index in MapIndex.all(of: access) {
            if let old { try index.remove([old], in: db) }
            if let new { try index.add([new], in: db) }
        }
    }

    /// Adds new reports, which must have been inserted with their `mapped_` columns set.
    func add(_ entries: [MapIndex.Entry], in access: ProjectAccess) throws {
        try logChanges(entries, in: access)
        for index in MapIndex.all(of: access) { try index.add(entries, in: db) }
    }

    /// Rebuilds a project's index and clears its change log. Clients then get a new snapshot.
    package func rebuild(in access: ProjectAccess) throws {
        try expireChanges(in: access)
        try db.run("DELETE FROM map_changes WHERE project_key = \(access.key)")
        try db.run("DELETE FROM map_cells WHERE project_key = \(access.key)")
        for index in MapIndex.all(of: access) { try index.fill(in: db) }
    }

    /// Makes every client get a new snapshot. The change log's entries so far are never read again.
    func expireChanges(in access: ProjectAccess) throws {
        try db.run(
            "UPDATE projects SET last_change = last_change + 1, first_change = last_change + 1 WHERE key = \(access.key)"
        )
    }

    /// Deletes some of the expired entries of the change log. Returns false if none was left.
    func deleteExpiredChanges(limit: Int, in access: ProjectAccess) throws -> Bool {
        let isOwn: SQL = "project_key = \(access.key)"
        return try db.run(
            """
            DELETE FROM map_changes WHERE \(isOwn) AND number IN (
                SELECT number FROM map_changes
                WHERE \(isOwn) AND number <= (SELECT first_change FROM projects WHERE key = \(access.key))
                ORDER BY number LIMIT \(limit))
            """) > 0
    }

    /// Deletes some cells of the rounded index. Returns false if none was left.
    func deleteRoundedCells(limit: Int, in access: ProjectAccess) throws -> Bool {
        try MapIndex.levels.contains { level in
            let rows = MapIndex(of: access, positions: .published).rows(at: level)
            return try db.run(
                """
                DELETE FROM map_cells
                WHERE \(rows) AND cell IN (SELECT cell FROM map_cells WHERE \(rows) ORDER BY cell LIMIT \(limit))
                """) > 0
        }
    }

    /// Appends to the change log. Updating the project's row serialises writers in any database, so change numbers are
    /// committed in order.
    private func logChanges(_ entries: [MapIndex.Entry], in access: ProjectAccess) throws {
        guard !entries.isEmpty else { return }
        let last: Int64? = try db.value(
            "UPDATE projects SET last_change = last_change + \(entries.count) WHERE key = \(access.key) RETURNING last_change"
        )
        var rows = InsertBatch(expecting: entries.count)
        for (number, entry) in zip(((last ?? 0) - Int64(entries.count) + 1)..., entries) {
            let shown = access.project.published(entry.position)
            rows.append(
                """
                INSERT INTO map_changes (project_key, number, report_key, latitude, longitude)
                VALUES (\(access.key), \(number), \(entry.key), \(shown.latitude), \(shown.longitude))
                """)
        }
        try db.insert(rows)
    }
}
