import Database
import TrigpointAPI

// Keeps the map's index and its log of changes in step with the reports. The `mapped_` columns of a report hold what
// they last knew of it.

extension Connection {
    /// To be called after each change to a report, and before the next report is changed. Recording an event does.
    func remap(report id: Report.ID, in access: ProjectAccess) throws {
        let found = try rows(
            """
            SELECT key, mapped_latitude, mapped_longitude, mapped_status, latitude, longitude,
                CASE WHEN deleted_at IS NULL AND withheld IS NULL THEN status END,
                (SELECT id FROM reports AS subject WHERE subject.key = reports.subject_key)
            FROM reports WHERE project_key = \(access.key) AND id = \(id)
            """
        ) { row in
            let key: Int64 = try row.next()
            return try (key, row.nextEntry(key), row.nextEntry(key), row.next(Report.ID?.self))
        }
        guard let (key, old, new, subject) = found.first else { return }
        try logChanges([old, old?.position == new?.position ? nil : new].compactMap(\.self), in: access)
        if old != new {
            for index in MapIndex.all(of: access) {
                if let old { try index.remove(old, in: self) }
                if let new { try index.add([new], in: self) }
            }
            try run(
                """
                UPDATE reports SET mapped_latitude = \(new?.position.latitude),
                    mapped_longitude = \(new?.position.longitude), mapped_status = \(new?.status)
                WHERE key = \(key)
                """)
        }
        if let subject { try remap(report: subject, in: access) }
    }

    /// For new reports that were inserted with their `mapped_` columns.
    func map(_ entries: [MapIndex.Entry], in access: ProjectAccess) throws {
        try logChanges(entries, in: access)
        for index in MapIndex.all(of: access) { try index.add(entries, in: self) }
    }

    /// After a change to all of a project's reports. Copies of its map then start afresh.
    func remapAll(in access: ProjectAccess) throws {
        try run(
            "UPDATE projects SET last_change = last_change + 1, first_change = last_change + 1 WHERE key = \(access.key)"
        )
        try run("DELETE FROM map_changes WHERE project_key = \(access.key)")
        try run("DELETE FROM map_cells WHERE project_key = \(access.key)")
        try run(
            "UPDATE reports SET mapped_status = status WHERE project_key = \(access.key) AND mapped_status <> status")
        for index in MapIndex.all(of: access) { try index.fill(in: self) }
    }

    /// Trusts nothing but the reports themselves.
    func rebuildMap(in access: ProjectAccess) throws {
        func ifMapped(_ column: SQL) -> SQL {
            "CASE WHEN deleted_at IS NULL AND withheld IS NULL AND cell IS NOT NULL THEN \(column) END"
        }
        try run(
            """
            UPDATE reports SET mapped_latitude = \(ifMapped("latitude")), mapped_longitude = \(ifMapped("longitude")),
                mapped_status = \(ifMapped("status"))
            WHERE project_key = \(access.key)
            """)
        try remapAll(in: access)
    }

    /// Writing the project's row makes its writers take turns in any database, so numbers are committed in order.
    private func logChanges(_ entries: [MapIndex.Entry], in access: ProjectAccess) throws {
        guard !entries.isEmpty else { return }
        let last: Int64? = try value(
            "UPDATE projects SET last_change = last_change + \(entries.count) WHERE key = \(access.key) RETURNING last_change"
        )
        var rows = Insertions(expecting: entries.count)
        for (number, entry) in zip(((last ?? 0) - Int64(entries.count) + 1)..., entries) {
            let shown = access.project.published(entry.position)
            rows.append(
                """
                INSERT INTO map_changes (project_key, number, report_key, latitude, longitude)
                VALUES (\(access.key), \(number), \(entry.key), \(shown.latitude), \(shown.longitude))
                """)
        }
        try insert(rows)
    }
}

extension Row {
    fileprivate mutating func nextEntry(_ key: Int64) throws -> MapIndex.Entry? {
        let (position, status): (Coordinate?, String?) = try (nextPosition(), next())
        guard let position, let status else { return nil }
        return MapIndex.Entry(key: key, position: position, status: status)
    }
}
