import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

// Changes to many reports at once.
extension ReportWriter {
    /// Gives each of a project's reports the status that replaces its own.
    ///
    /// - Parameter access: Access to the project, with the new statuses in its settings.
    func replaceStatuses(
        _ replacements: [String: String], formerSettings old: ProjectSettings, in access: ProjectAccess,
        at now: Timestamp
    ) throws {
        let (new, isOwn): (ProjectSettings, SQL) = (access.project.settings, "project_key = \(access.key)")
        let newlyCleaned = replacements.filter { old.meaning(of: $0) != .cleaned && new.meaning(of: $1) == .cleaned }
        try db.run("UPDATE reports SET cleaned_at = \(now) WHERE \(isOwn) AND status IN \(list: newlyCleaned.keys)")
        let renamed = replacements.filter { $0 != $1 }
        if !renamed.isEmpty {
            try db.run(
                """
                UPDATE reports SET status = \(SQL.replacing("status", by: renamed)), version = version + 1
                WHERE \(isOwn) AND status IN \(list: renamed.keys)
                """)
        }
        try db.run(
            """
            UPDATE reports SET cleaned_at = NULL WHERE \(isOwn) AND cleaned_at IS NOT NULL
                AND NOT COALESCE(status IN \(list: new.statuses(meaning: .cleaned)), FALSE)
            """)
        try db.run("UPDATE reports SET mapped_status = status WHERE \(isOwn) AND mapped_status <> status")
        try db.mapIndex.rebuild(in: access)
    }

    /// Applies a project's new rounding to all of its reports.
    func roundPositions(in access: ProjectAccess, towns: Gazetteer) throws {
        try db.forEachRow(
            "SELECT key, latitude, longitude FROM reports WHERE project_key = \(access.key) AND cell IS NOT NULL"
        ) { row in
            try setPublicPosition(from: row.position(), of: row["key"], in: access, towns: towns)
        }
    }

    /// Rebuilds a project's map and feed indexes from the reports alone.
    func rebuildIndexes(in access: ProjectAccess) throws {
        func ifMapped(_ column: SQL) -> SQL {
            "CASE WHEN \(SQL.isPublishedReport) AND cell IS NOT NULL THEN \(column) END"
        }
        try db.run(
            """
            UPDATE reports SET mapped_latitude = \(ifMapped("latitude")), mapped_longitude = \(ifMapped("longitude")),
                mapped_status = \(ifMapped("status"))
            WHERE project_key = \(access.key)
            """)
        try db.feedIndex.rebuild(in: access)
        try db.mapIndex.rebuild(in: access)
    }

    /// Holds reports for release without changing `updated_at`, when a project is upgraded.
    func holdForRelease(reportsWhere condition: SQL) throws {
        try db.run("UPDATE reports SET awaits_release = \(true) WHERE \(condition)")
    }

    /// Sets the date of up to `limit` reports dated after `horizon` to `present`. Returns how many it changed.
    ///
    /// Each keeps its original date in `stamped_at`, in case the server's clock turns out to be the wrong one.
    func redateReports(datedAfter horizon: Timestamp, to present: Timestamp, limit: Int) throws -> Int {
        try redate(
            where: "project_key IN (SELECT key FROM projects) AND created_at > \(horizon)",
            "stamped_at = COALESCE(stamped_at, created_at), created_at = \(present)", limit: limit)
    }

    /// Restores the original date of up to `limit` reports, if it is not after `horizon`. Returns how many it changed.
    func restoreDates(upTo horizon: Timestamp, limit: Int) throws -> Int {
        try redate(where: "stamped_at <= \(horizon)", "created_at = stamped_at, stamped_at = NULL", limit: limit)
    }

    /// Discards the original dates that `redateReports` has saved.
    func discardOriginalDates() throws {
        try db.run("UPDATE reports SET stamped_at = NULL WHERE stamped_at IS NOT NULL")
    }

    private func redate(where condition: SQL, _ assignments: SQL, limit: Int) throws -> Int {
        let redated: [(key: ReportKey, project: ProjectKey, date: Timestamp, votes: Int, views: Int)] = try db.rows(
            """
            UPDATE reports SET \(assignments) WHERE key IN (SELECT key FROM reports WHERE \(condition) LIMIT \(limit))
            RETURNING key, project_key, created_at, up_votes - down_votes AS net_votes, view_count
            """
        ) { try ($0["key"], $0["project_key"], $0["created_at"], $0["net_votes"], $0["view_count"]) }
        for (key, project, date, votes, views) in redated {
            let score = Ranking.baseScore(postedAt: date, netVotes: votes, views: views)
            try db.run("UPDATE reports SET standing = \(score) WHERE key = \(key)")
            try db.feedIndex.raiseBounds(forReport: key)
            guard let day = try db.projects.systemAccess(project)?.project.zone.localTime(at: date).date else {
                continue
            }
            try db.run(
                "UPDATE reports SET local_date = \(day) WHERE key = \(key) AND taken_local IS NULL AND NOT \(SQL.isUndatedReport)"
            )
        }
        return redated.count
    }

    /// Erases reports that are in the bin, from every table. Each keeps a blank row.
    func erase(_ keys: [ReportKey], in access: ProjectAccess, at now: Timestamp) throws {
        try db.run("UPDATE reports SET erased_at = \(now) WHERE key IN \(list: keys)")
        try db.catalogue.removeLeftovers(of: ErasedReports(keys: keys, inProject: access.key), at: now)
        // Index the blank reports. Otherwise a running `IndexReports` job could still add the erased text.
        for key in keys { try updateSearchIndex(for: key) }
    }

    /// Deletes reports with their rows in other tables, in a project that is being erased.
    func delete(_ keys: [ReportKey]) throws {
        let list: SQL = "\(list: keys)"
        for column: SQL in ["subject_key", "duplicate_of"] {
            try db.run("UPDATE reports SET \(column) = NULL WHERE \(column) IS NOT NULL AND \(column) IN \(list)")
        }
        for key in keys { try SubstringIndex.reports.remove(key.number, in: db) }
        for table in Table.all.reversed() {
            if let rows = table.rows(ofReports: list) { try db.run("DELETE FROM \(table.name) WHERE \(rows)") }
        }
        try db.run("DELETE FROM reports WHERE key IN \(list)")
    }
}

extension SQL {
    /// Returns an expression for the column with the replacements made. They apply at once, so two values can swap.
    static func replacing(_ column: SQL, by replacements: [String: String]) -> SQL {
        let cases = replacements.reduce("" as SQL) { "\($0) WHEN \($1.key) THEN \($1.value)" }
        return "CASE \(column) \(cases) END"
    }
}
