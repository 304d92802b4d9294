import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

// Changes to many reports at once.
extension ReportWriter {
    /// Applies a change of statuses to some reports and their reviews.
    ///
    /// The map's change log gets no entries, because clients have had the
    /// new statuses since the change began.
    func replaceStatuses(of keys: [ReportKey], by change: PendingStatuses, in access: ProjectAccess) throws {
        let found: [(key: ReportKey, status: String, cleanedAt: Timestamp?, mapped: Coordinate?)] = try db.rows(
            """
            SELECT key, status, cleaned_at, mapped_latitude, mapped_longitude FROM reports
            WHERE key IN \(list: keys) AND \(unindexed: "status") IN \(list: change.affected)
            """
        ) { try ($0["key"], $0["status"], $0["cleaned_at"], $0.position("mapped_latitude", "mapped_longitude")) }
        var (removed, added) = ([MapIndex.Entry?](), [MapIndex.Entry?]())
        for (key, status, cleanedAt, mapped) in found {
            let new = change.outcome(for: status, cleanedAt: cleanedAt, settings: access.project.settings)
            try db.run(
                """
                UPDATE reports SET status = \(new.status), mapped_status = \(mapped == nil ? nil : new.status),
                    cleaned_at = \(new.cleanedAt), version = version + \(new.addedVersions)
                    \(new.keepsOriginal ? "" : ", duplicate_of = NULL" as SQL)
                WHERE key = \(key)
                """)
            guard new.status != status else { continue }
            removed.append(MapIndex.Entry(key, at: mapped, status: status))
            added.append(MapIndex.Entry(key, at: mapped, status: new.status))
        }
        for index in MapIndex.all(of: access) {
            try index.remove(removed.compactMap(\.self), in: db)
            try index.add(added.compactMap(\.self), in: db)
        }
        try renameInReviews(ofReports: keys, change.renamed)
    }

    private func renameInReviews(ofReports keys: [ReportKey], _ renamed: [String: String]) throws {
        guard !renamed.isEmpty, !keys.isEmpty else { return }
        // One expression makes all replacements at once, so that two names can swap.
        let cases = renamed.reduce("" as SQL) { "\($0) WHEN \($1.key) THEN \($1.value)" }
        try db.run(
            """
            UPDATE reviews SET given_status = CASE given_status \(cases) END
            WHERE report_key IN \(list: keys) AND given_status IN \(list: renamed.keys)
            """)
    }

    /// Applies a project's new rounding to some reports, and adds them to the rounded map index, which must lack them.
    func roundPositions(of keys: [ReportKey], in access: ProjectAccess, towns: Gazetteer) throws {
        let found: [(key: ReportKey, exact: Coordinate?, town: String?, score: Double, status: String?)] = try db.rows(
            "SELECT key, latitude, longitude, town, standing, mapped_status FROM reports WHERE key IN \(list: keys)"
        ) { try ($0["key"], $0.position(), $0["town"], $0["standing"], $0["mapped_status"]) }
        var scores: [Int64: Double] = [:]
        for report in found {
            let shown = PublicPosition(of: report.exact, in: access.project, towns: towns)
            try write(shown, to: report.key)
            if shown.town?.name != report.town { try updateSearchIndex(for: report.key) }
            let leaf = FeedIndex.leaf(of: shown.cell)
            scores[leaf] = max(scores[leaf] ?? -.infinity, report.score)
        }
        try db.feedIndex.raiseBounds(to: scores, inProject: access.key)
        for index in MapIndex.all(of: access) where index.positions.isRounded {
            try index.add(found.compactMap { MapIndex.Entry($0.key, at: $0.exact, status: $0.status) }, in: db)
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
            where: "project_key IN \(Self.settledProjects) AND created_at > \(horizon)",
            "stamped_at = COALESCE(stamped_at, created_at), created_at = \(present)", limit: limit)
    }

    /// Restores the original date of up to `limit` reports, if it is not after `horizon`. Returns how many it changed.
    func restoreDates(upTo horizon: Timestamp, limit: Int) throws -> Int {
        try redate(
            where: "stamped_at <= \(horizon) AND \(unindexed: "project_key") IN \(Self.settledProjects)",
            "created_at = stamped_at, stamped_at = NULL", limit: limit)
    }

    /// Discards the original dates that `redateReports` has saved.
    func discardOriginalDates() throws {
        try db.run(
            """
            UPDATE reports SET stamped_at = NULL
            WHERE stamped_at IS NOT NULL AND \(unindexed: "project_key") IN \(Self.settledProjects)
            """)
    }

    /// The projects whose reports can be redated. A long write may be going through the others' in the order of dates.
    private static let settledProjects: SQL =
        "(SELECT key FROM projects WHERE pending IS NULL AND \(SQL.isWholeProject))"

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
        let jobs: [JobKey?] = try db.values("SELECT job_key FROM reports WHERE key IN \(list: keys)")
        try db.catalogue.removeLeftovers(of: ErasedReports(keys: keys, inProject: access.key), at: now)
        try db.siteJobs.dropAutomatic(ifUnused: Set(jobs.compactMap(\.self)))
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
