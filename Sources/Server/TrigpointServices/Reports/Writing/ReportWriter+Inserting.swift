import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon

extension ReportWriter {
    /// The initial values of a submitted report, apart from its content and photos.
    struct Submitted {
        let id: Report.ID
        let digest: SHA256Digest
        let answers: FormAnswers
        /// The first capture record that has a time, if any.
        let timed: CaptureRecord?
        let withheld: Withholding?
        let awaitsRelease: Bool
    }

    /// Inserts a report. Returns nil, and writes nothing, if its id is taken.
    ///
    /// - Parameter complete: Stores the report's photos under its key, and returns its content and any other changes.
    func insert(
        _ report: Submitted, in access: ProjectAccess, at now: Timestamp, complete: (ReportKey) throws -> [ReportChange]
    ) throws -> ReportKey? {
        // The erasure would take this report too, after it had been acknowledged.
        if access.pending.erasedPeople.contains(where: { $0 == access.user?.id }) { throw Problem.stillChanging }
        let (project, timed) = (access.project, report.timed)
        let key: ReportKey? = try db.value(
            """
            INSERT INTO reports (project_key, id, author_id, submission_digest, title, description, fields, search_text,
                status, taken_local, utc_offset, utc_offset_source, local_date, version, created_at, updated_at,
                form, form_version, withheld, awaits_release, standing)
            VALUES (\(access.key), \(report.id), \(access.user?.id), \(report.digest), '', '', '{}', '',
                \(project.settings.statuses.first ?? ""), \(timed?.takenLocal), \(timed?.utcOffset),
                \(timed?.utcOffsetSource), \((timed?.takenLocal ?? project.zone.localTime(at: now)).date), 1, \(now), \(now),
                \(report.answers.form.key), \(report.answers.version), \(report.withheld), \(report.awaitsRelease),
                \(Ranking.baseScore(postedAt: now, netVotes: 0, views: 0)))
            ON CONFLICT DO NOTHING RETURNING key
            """)
        if let key { try update(key, complete(key), in: access, at: now) }
        return key
    }

    /// Starts the row of a report that is being moved to this project. The caller then sets its content and status.
    func insert(copyOf report: ReportRecord, in access: ProjectAccess) throws -> ReportKey {
        // A report that was here before has left a blank row.
        try delete(
            db.values(
                "SELECT key FROM reports WHERE project_key = \(access.key) AND id = \(report.id) AND erased_at IS NOT NULL"
            ))
        let forms = try db.forms.current(in: access)
        let kept: SQL = """
            id, author_id, submission_digest, taken_local, utc_offset, utc_offset_source, local_date, version,
            created_at, updated_at, cleaned_at, withheld, is_cleared, awaits_release, standing, comment_count,
            view_count, sighting_count, last_seen_at, shot, before_photo_id, removal_reason
            """
        let key: ReportKey? = try db.value(
            """
            INSERT INTO reports (project_key, title, description, fields, search_text, status, form, form_version, \(kept))
            SELECT \(access.key), '', '', '{}', '', '', \((forms[report.form] ?? forms[nil])?.key ?? report.form),
                \(forms.version), \(kept)
            FROM reports WHERE key = \(report.key) RETURNING key
            """)
        guard let key else { throw Problem.noSuchReport }
        // Only an update makes the triggers add these votes to their author's.
        try db.run(
            """
            UPDATE reports SET (up_votes, down_votes) = (SELECT up_votes, down_votes FROM reports WHERE key = \(report.key))
            WHERE key = \(key)
            """)
        return key
    }

    /// A row of an imported file, as a report.
    package struct Imported {
        package let id: Report.ID
        package let digest: SHA256Digest
        package let title, description, status: String
        /// The values, as JSON.
        package let fields: String
        package let position: Coordinate?
        /// Nil if the row has no date.
        package let createdAt: Timestamp?
        package let cleanedAt: Timestamp?
        package let netVotes: Int

        package init(
            id: Report.ID, digest: SHA256Digest, title: String, description: String, status: String, fields: String,
            position: Coordinate?, createdAt: Timestamp?, cleanedAt: Timestamp?, netVotes: Int
        ) {
            self.id = id
            self.digest = digest
            self.title = title
            self.description = description
            self.status = status
            self.fields = fields
            self.position = position
            self.createdAt = createdAt
            self.cleanedAt = cleanedAt
            self.netVotes = netVotes
        }
    }

    /// Imported reports with their derived columns. Prepare it outside the transaction, to keep that short.
    package struct Batch: Sendable {
        fileprivate let roundingM: Int?
        fileprivate let towns: Gazetteer
        fileprivate var insertions: InsertBatch
        fileprivate var summaries: [(position: Coordinate?, status: String, leaf: Int64, score: Double)] = []

        package init(
            _ reports: [Imported], form: String, awaitsRelease: Bool, in access: ProjectAccess, towns: Gazetteer,
            at now: Timestamp
        ) {
            let (project, zone) = (access.project, access.project.zone)
            (roundingM, self.towns) = (project.community.roundingM, towns)
            insertions = InsertBatch(expecting: reports.count)
            for row in reports {
                let published = PublicPosition(of: row.position, in: project, towns: towns)
                let (shown, town, cell) = (published.position, published.town, published.cell)
                let (leaf, score) = (
                    FeedIndex.leaf(of: cell),
                    Ranking.baseScore(postedAt: row.createdAt ?? now, netVotes: row.netVotes, views: 0)
                )
                let (latitude, longitude) = (row.position?.latitude, row.position?.longitude)
                let day = row.createdAt.map { zone.localTime(at: $0).date.description } ?? ""
                summaries.append((row.position, row.status, leaf, score))
                insertions.append(
                    """
                    INSERT INTO reports (project_key, id, submission_digest, title, description, status, fields,
                        search_text, form, form_version, version, local_date, created_at, updated_at, cleaned_at,
                        up_votes, down_votes, standing, latitude, longitude, position_source, cell, public_latitude,
                        public_longitude, public_cell, feed_cell, town, town_country, town_distance, mapped_latitude,
                        mapped_longitude, mapped_status, awaits_release)
                    VALUES (\(access.key), \(row.id), \(row.digest), \(row.title), \(row.description), \(row.status),
                        \(row.fields), \(searchText(title: row.title, description: row.description, town: town?.name)),
                        \(form), \(project.formVersion), 1, \(day), \(row.createdAt ?? now),
                        \(now), \(row.cleanedAt), \(max(row.netVotes, 0)), \(max(-row.netVotes, 0)), \(score),
                        \(latitude), \(longitude), \(shown == nil ? nil : Source.imported),
                        \(row.position.map(CellGrid.key)), \(shown?.latitude), \(shown?.longitude), \(cell), \(leaf),
                        \(town?.name), \(town?.country), \(town?.distanceM), \(latitude), \(longitude),
                        \(shown == nil ? nil : row.status), \(awaitsRelease))
                    ON CONFLICT DO NOTHING
                    """)
            }
        }
    }

    /// Inserts a batch, and adds it to the map and the feed. An `IndexReports` job makes it searchable.
    ///
    /// - Returns: The key of each report, or nil where its id was taken.
    package func insert(_ batch: Batch, in access: ProjectAccess) throws -> [ReportKey?] {
        let keys = try db.insertReturningKeys(batch.insertions).map { $0.map(ReportKey.init) }
        var (entries, scores) = ([MapIndex.Entry](), [Int64: Double]())
        for case (let summary, let key?) in zip(batch.summaries, keys) {
            guard let entry = MapIndex.Entry(key, at: summary.position, status: summary.status) else { continue }
            entries.append(entry)
            scores[summary.leaf] = max(scores[summary.leaf] ?? -.infinity, summary.score)
        }
        // The rounding can have changed since the batch was prepared.
        for entry in entries where batch.roundingM != access.project.community.roundingM {
            try setPublicPosition(from: entry.position, of: ReportKey(entry.key), in: access, towns: batch.towns)
        }
        try db.mapIndex.add(entries, in: access)
        try db.feedIndex.raiseBounds(to: scores, inProject: access.key)
        if try db.wards.exist(in: access) { try findWards(of: keys.compactMap(\.self), in: access) }
        if access.project.has(.jobs) { try fileUnderJobs(keys.compactMap(\.self), in: access) }
        return keys
    }
}
