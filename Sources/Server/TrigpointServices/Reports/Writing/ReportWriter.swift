import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// The only code that writes the `reports` table.
///
/// Each write also updates the map, feed and search indexes, in the same transaction. The writer checks no permissions
/// and records no events: the service that calls it does both.
package struct ReportWriter {
    let db: Connection

    /// Makes the changes and increments the report's version.
    ///
    /// Throws if the version has changed since the report was read, or if a status contradicts the report's task.
    func revise(_ report: ReportRecord, _ changes: [ReportChange], in access: ProjectAccess, at now: Timestamp) throws {
        for case .status(let status, _) in changes {
            try access.project.requireAgreement(of: status, withTaskOf: report)
        }
        let isUnchanged: SQL = "version = \(report.version)"
        guard try write(changes + [.touch], to: report.key, where: isUnchanged, asNewVersion: true, in: access, at: now)
        else { throw Problem.reportVersionConflict }
    }

    /// Makes changes without incrementing the report's version, so that they cause no edit conflict.
    ///
    /// - Returns: False if the report does not meet the condition, and so was left as it is.
    @discardableResult
    package func update(
        _ key: ReportKey, _ changes: [ReportChange], where condition: SQL = "TRUE", in access: ProjectAccess,
        at now: Timestamp
    ) throws -> Bool {
        try write(changes, to: key, where: condition, asNewVersion: false, in: access, at: now)
    }

    /// Sets the report that the matching reports are duplicates of. No index depends on this.
    func setOriginal(_ original: ReportKey?, ofReportsWhere condition: SQL) throws {
        try db.run("UPDATE reports SET duplicate_of = \(original) WHERE \(condition)")
    }

    private func write(
        _ changes: [ReportChange], to key: ReportKey, where condition: SQL, asNewVersion: Bool,
        in access: ProjectAccess, at now: Timestamp
    ) throws -> Bool {
        if let change = try access.pendingRenaming(of: key) { try replaceStatuses(of: [key], by: change, in: access) }
        var assignments: [SQL] = [asNewVersion ? "version = version + 1" : "version = version"]
        // A column can be assigned only once, so the later of two changes wins.
        var assigned = Set<String>()
        for change in changes.reversed() {
            for (column, value) in try change.assignments(in: access, at: now)
            where assigned.insert(column.text).inserted {
                assignments.append("\(column) = \(value)")
            }
        }
        guard
            try db.run("UPDATE reports SET \(SQL.commaSeparated(assignments)) WHERE key = \(key) AND \(condition)") == 1
        else { return false }

        for case .content(let content, let towns) in changes {
            try fileUnderJobs([key], in: access)
            try findWards(of: [key], in: access)
            try setPublicPosition(from: content.position, of: key, in: access, towns: towns)
        }
        for case .status(let status, _) in changes where access.project.settings.meaning(of: status) == .rejected {
            try db.photos.awaitRelease(ofReport: key)
        }
        if changes.contains(where: \.affectsDate) { try addReactions(toReport: key, at: now) }
        if changes.contains(where: \.affectsMap) { try updateMapIndex(for: key, in: access) }
        return true
    }

    func setPublicPosition(from position: Coordinate?, of key: ReportKey, in access: ProjectAccess, towns: Gazetteer)
        throws
    {
        try write(PublicPosition(of: position, in: access.project, towns: towns), to: key)
        try db.feedIndex.raiseBounds(forReport: key)
        try updateSearchIndex(for: key)
    }

    /// An address stays only while the position that it was looked up for does.
    func write(_ shown: PublicPosition, to key: ReportKey) throws {
        let (position, town) = (shown.position, shown.town)
        try db.run(
            """
            UPDATE reports SET street_address = CASE WHEN public_latitude = \(position?.latitude)
                    AND public_longitude = \(position?.longitude) THEN street_address END,
                public_latitude = \(position?.latitude), public_longitude = \(position?.longitude),
                public_cell = \(shown.cell), feed_cell = \(FeedIndex.leaf(of: shown.cell)),
                town = \(town?.name), town_country = \(town?.country), town_distance = \(town?.distanceM)
            WHERE key = \(key)
            """)
    }

    /// Updates the search index from the stored report and its photos.
    package func updateSearchIndex(for key: ReportKey) throws {
        guard let text = try db.search.index(report: key) else { return }
        try db.run("UPDATE reports SET search_text = \(text) WHERE key = \(key)")
    }

    /// Updates the map index and its change log from the stored report. The `mapped_` columns hold the values that the
    /// index currently counts.
    func updateMapIndex(for key: ReportKey, in access: ProjectAccess) throws {
        let found = try db.rows(
            """
            SELECT mapped_latitude, mapped_longitude, mapped_status, latitude, longitude,
                CASE WHEN \(SQL.isPublishedReport) THEN status END AS shown_status, subject_key
            FROM reports WHERE key = \(key)
            """
        ) { row in
            try (
                old: MapIndex.Entry(
                    key, at: row.position("mapped_latitude", "mapped_longitude"), status: row["mapped_status"]),
                new: MapIndex.Entry(key, at: row.position(), status: row["shown_status"]),
                subject: row["subject_key", as: ReportKey?.self]
            )
        }
        guard let (old, new, subject) = found.first else { return }
        try db.mapIndex.move(from: old, to: new, in: access)
        if old != new {
            try db.run(
                """
                UPDATE reports SET mapped_latitude = \(new?.position.latitude),
                    mapped_longitude = \(new?.position.longitude), mapped_status = \(new?.status)
                WHERE key = \(key)
                """)
        }
        // "After" photos are on the map as part of the report that they close.
        if let subject { try updateMapIndex(for: subject, in: access) }
    }
}

extension Connection {
    package var reportWriter: ReportWriter { ReportWriter(db: self) }
}
