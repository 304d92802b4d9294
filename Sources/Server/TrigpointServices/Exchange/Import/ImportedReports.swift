import Database
import TrigpointAPI
import TrigpointCommon

package typealias ImportRunKey = RowKey<ImportRun>

/// The hashes by which a later import recognises a report's row. They outlive the report's erasure.
package struct RowIdentity: Codable, Sendable {
    /// Stands for all of the row's values, as they were mapped.
    package var content: Int64?
    /// Stands for the exact file and the row's place in it.
    package var origin: Int64?
    /// Stands for the row's id.
    package var reference: Int64?

    package init(content: Int64?, origin: Int64?, reference: Int64?) {
        (self.content, self.origin, self.reference) = (content, origin, reference)
    }
}

/// What one run changed about a report, kept so that it can be undone. It is stored as JSON.
private struct ImportChange: Codable {
    let before, after: ImportedValues
    let identity: RowIdentity
    let fingerprint: String?
}

extension Connection {
    package var importedReports: ImportedReports { ImportedReports(db: self) }
}

/// Updates imported reports from their rows, and takes imports back.
package struct ImportedReports {
    /// An update that a row asks for.
    package struct Update {
        fileprivate let report: ReportRecord
        fileprivate let values: ImportedValues
        /// What would change, such as `title` and `status`.
        package let names: [String]
    }

    let db: Connection

    /// Works out how a row changes its report. Returns nil if the report is to be left alone.
    ///
    /// - Parameter earlier: The row's fingerprint at its last import. Nil if that was before imports were recorded.
    package func update(
        of key: ReportKey, to row: ImportedValues, since earlier: RowFingerprint?, in access: ProjectAccess
    ) throws -> Update? {
        guard let report = try db.reports.records(where: "reports.key = \(key)").first, report.deletedAt == nil,
            // Without a fingerprint, someone's edits cannot be told from the file's changes.
            let earlier = earlier ?? (report.version == 1 ? report.importedValues.fingerprint() : nil)
        else { return nil }
        return update(of: report, to: report.importedValues.updated(to: row, since: earlier), in: access)
    }

    /// Applies an update, and keeps the former values for `undoChanges`.
    ///
    /// - Parameter holds: Whether new text makes the report wait for release again.
    package func apply(
        _ update: Update, run: ImportRunKey, holds: Bool, in access: ProjectAccess, towns: Gazetteer, at now: Timestamp
    ) throws {
        let key = update.report.key
        let changes = try db.rows(
            "SELECT content, origin, reference, fingerprint FROM imported_rows WHERE report_key = \(key)"
        ) { row in
            try ImportChange(
                before: update.report.importedValues, after: update.values,
                identity: RowIdentity(content: row["content"], origin: row["origin"], reference: row["reference"]),
                fingerprint: row["fingerprint"])
        }
        for change in changes {
            try db.run(
                """
                INSERT INTO import_changes (report_key, run_key, change) VALUES (\(key), \(run), \(json: change))
                ON CONFLICT DO NOTHING
                """)
        }
        try write(update, holds: holds, in: access, towns: towns, at: now)
    }

    /// The key of the field that holds the id of a report's row. An e-mail address does not count as an id.
    func referenceField(of report: ReportRecord) throws -> String? {
        let hash: Int64? = try db.value(
            "SELECT reference FROM imported_rows WHERE report_key = \(report.key) AND reference IS NOT NULL")
        return report.fields.filter { $1.description.storedHash == hash && !$1.description.contains("@") }.keys.min()
    }

    /// Records the row that a report now stands for.
    package func setRow(of key: ReportKey, _ identity: RowIdentity, fingerprint: String?) throws {
        try db.run(
            """
            UPDATE imported_rows SET content = \(identity.content), origin = \(identity.origin),
                reference = \(identity.reference),
                fingerprint = \(fingerprint)
            WHERE report_key = \(key) AND EXISTS (SELECT 1 FROM reports WHERE key = \(key) AND erased_at IS NULL)
            """)
    }

    /// Takes back up to `limit` of a run's changes. Returns how many it handled.
    package func undoChanges(
        of run: ImportRunKey, limit: Int, in access: ProjectAccess, towns: Gazetteer, at now: Timestamp
    ) throws -> Int {
        let changes: [(key: ReportKey, change: ImportChange)] = try db.rows(
            "SELECT report_key, change FROM import_changes WHERE run_key = \(run) ORDER BY report_key LIMIT \(limit)"
        ) { try ($0["report_key"], $0.json("change")) }
        for (key, change) in changes {
            try db.run("DELETE FROM import_changes WHERE report_key = \(key) AND run_key = \(run)")
            guard let report = try db.reports.records(where: "reports.key = \(key)").first else { continue }
            let reverted = report.importedValues.reverting(from: change.after, to: change.before)
            // The former text may never have been released.
            try write(
                update(of: report, to: reverted, in: access), holds: access.project.has(.holdForRelease), in: access,
                towns: towns, at: now)
            guard try !db.exists("SELECT 1 FROM import_changes WHERE report_key = \(key) AND run_key > \(run)") else {
                continue
            }
            try setRow(of: key, change.identity, fingerprint: change.fingerprint)
        }
        return changes.count
    }

    /// Moves up to `limit` of the reports that a run added to the bin, unless someone has worked on them since.
    ///
    /// - Returns: The last key that it looked at, or nil if there are no more, and how many reports it kept.
    package func binReports(
        of run: ImportRunKey, after start: ReportKey, limit: Int, in access: ProjectAccess, at now: Timestamp
    ) throws -> (last: ReportKey?, kept: Int) {
        let rows: [(key: ReportKey, fingerprint: RowFingerprint?, isInUse: Bool)] = try db.rows(
            """
            SELECT report_key, fingerprint,
                CASE WHEN comment_count + sighting_count > 0
                    OR EXISTS (SELECT 1 FROM tasks WHERE tasks.subject_key = reports.key)
                    OR EXISTS (SELECT 1 FROM reports AS other WHERE other.duplicate_of = reports.key)
                    OR EXISTS (SELECT 1 FROM reviews WHERE reviews.report_key = reports.key)
                    OR EXISTS (SELECT 1 FROM import_changes WHERE import_changes.report_key = reports.key)
                THEN 1 ELSE 0 END AS is_in_use
            FROM imported_rows JOIN reports ON reports.key = imported_rows.report_key
            WHERE run_key = \(run) AND imported_rows.report_key > \(start)
            ORDER BY imported_rows.report_key LIMIT \(limit)
            """
        ) { try ($0["report_key"], $0["fingerprint"], $0["is_in_use"]) }
        var kept = 0
        for (key, fingerprint, isInUse) in rows {
            guard let report = try db.reports.records(where: "reports.key = \(key)").first, report.deletedAt == nil
            else { continue }
            let isAsImported = fingerprint.map {
                report.importedValues.fingerprint().includes($0, apartFrom: ImportedValues.Part.photos.slot)
            }
            guard isAsImported == true, !isInUse else {
                kept += 1
                continue
            }
            try db.reportWriter.revise(report, [.binned], in: access, at: now)
            try db.run("UPDATE imported_rows SET is_undone = \(true) WHERE report_key = \(key)")
            try db.run("DELETE FROM awaited_photos WHERE report_key = \(key)")
        }
        return (rows.last?.key, kept)
    }

    private func update(of report: ReportRecord, to wanted: ImportedValues, in access: ProjectAccess) -> Update {
        var values = wanted
        let settings = access.project.settings
        if !settings.statuses.contains(values.status) || settings.status(values.status, contradicts: report.task?.state)
        {
            (values.status, values.cleanedAt) = (report.status, report.cleanedAt)
        }
        return Update(
            report: report, values: values,
            names: Self.changes(from: report.importedValues, to: values).values.map {
                $0.entry.map { "field \($0)" } ?? $0.key
            })
    }

    private func write(_ update: Update, holds: Bool, in access: ProjectAccess, towns: Gazetteer, at now: Timestamp)
        throws
    {
        let (report, values) = (update.report, update.values)
        let changes = Self.changes(from: report.importedValues, to: values)
        guard !changes.values.isEmpty else { return }
        var content = report.content
        (content.title, content.description, content.fields) = (values.title, values.description, values.fields)
        if values.position != report.position {
            (content.position, content.positionSource) = (values.position, values.position.map { _ in .imported })
        }
        var written: [ReportChange] = [.content(content, towns: towns)]
        if values.status != report.status { written.append(.status(values.status)) }
        written.append(.dates(created: values.createdAt, cleaned: values.cleanedAt))
        let hasNewText = changes.values.contains { change in
            change.new != nil
                && (["title", "description"].contains(change.key)
                    || change.entry.map { !access.isPrivate(field: $0) } == true)
        }
        if holds, hasNewText { written.append(.awaitsRelease(true)) }
        try db.reportWriter.revise(report, written, in: access, at: now)
        try db.events.emit(
            .reportEdited, in: access, at: now, report: report.id, details: changes.names, changes: changes.values)
    }

    private static func changes(from old: ImportedValues, to new: ImportedValues) -> Changes<ImportedValues> {
        var changes = Changes(to: old)
        changes.record("title", from: old.title, to: new.title)
        changes.record("description", from: old.description, to: new.description)
        changes.record("position", from: old.position, to: new.position)
        changes.record("date", from: old.createdAt?.description, to: new.createdAt?.description)
        changes.record("status", from: old.status, to: new.status)
        changes.record("clean-up date", from: old.cleanedAt?.description, to: new.cleanedAt?.description)
        changes.set(entriesOf: \.fields, to: new.fields, as: "fields")
        return changes
    }
}
