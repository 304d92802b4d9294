import Database
import TrigpointAPI
import TrigpointCommon

/// Moves reports from one project to another.
///
/// A report gets a new row, which takes over its photos, reviews and reactions. The old row is erased, so that every
/// index and cache of the old project drops it, and a phone that sends it again does not bring it back.
struct ReportTransfer {
    private let source, target: ProjectAccess
    private let db: Connection

    init(from slug: String, to targetSlug: String, as caller: Caller, _ db: Connection) throws {
        self.db = db
        source = try db.projects.find(slug, for: caller, needing: .reviewer)
        guard source.grants(.owner) || !source.project.has(.keepsRecords) else {
            throw Problem.forbidden(
                "This project keeps its reports as records, so only an owner can move one out of it.")
        }
        target = try db.projects.find(targetSlug, for: caller, needing: .reviewer)
        let (from, to) = (source.project, target.project)
        let hidesAsMuch =
            to.community.roundingM ?? 0 >= from.community.roundingM ?? 0
            && (to.has(.hideFaces) || !from.has(.hideFaces))
        guard !to.isPublic || from.isPublic && hidesAsMuch else {
            throw Problem.notMoved("\(to.name.quoted) would show the public more than the authors agreed to here.")
        }
        guard from.settings.resultAt == nil, to.settings.resultAt == nil else {
            throw Problem.notMoved("A contest’s entries stay as they are once its result has been published.")
        }
        try source.requireNoRunningChange()
        try target.requireNoRunningChange()
    }

    /// Returns the report, or nil if it has been moved already. Throws if it cannot be moved.
    func movable(_ id: Report.ID, toJob number: String?) throws -> ReportRecord? {
        let isThere = try db.exists(
            "SELECT 1 FROM reports WHERE project_key = \(target.key) AND id = \(id) AND erased_at IS NULL")
        if isThere,
            try db.exists(
                "SELECT 1 FROM reports WHERE project_key = \(source.key) AND id = \(id) AND erased_at IS NOT NULL")
        {
            return nil
        }
        let report = try db.reports.record(id, in: source)
        let name = try db.reports.find(id, in: source).headline.quoted
        guard report.deletedAt == nil else { throw Problem.notMoved("\(name) is in the bin. Restore it first.") }
        guard !isThere else { throw Problem.notMoved("The other project has a report with the same id as \(name).") }
        let dependants: SQL = """
            SELECT 1 FROM reports WHERE subject_key = \(report.key) UNION ALL
            SELECT 1 FROM reports WHERE duplicate_of = \(report.key) UNION ALL
            SELECT 1 FROM tasks WHERE subject_key = \(report.key)
            """
        guard report.task == nil, report.kind == .report, try !db.exists(dependants) else {
            throw Problem.notMoved("\(name) is tied to a task, a clean-up or duplicates, which stay in this project.")
        }
        let exposed = report.fields.keys.sorted().first {
            source.isPrivate(field: $0) && !target.isPrivate(field: $0) && (number == nil || $0 != SiteJob.field)
        }
        if let exposed {
            throw Problem.notMoved(
                "\(name) has a private value for \(exposed.asLabel.quoted), which is not private in the other project.")
        }
        if number == nil { try requireSameJob(for: report, called: name) }
        return report
    }

    func move(_ id: Report.ID, toJob number: String?, towns: Gazetteer, at now: Timestamp) throws {
        guard let report = try movable(id, toJob: number) else { return }
        let byteCount = try db.bin.files(ofReports: "\(list: [report.key])").reduce(0) { $0 + $1.byteCount }
        try db.quotas.addStoredBytes(byteCount, toProject: "\(target.key)")
        try db.quotas.addStoredBytes(-byteCount, toProject: "\(source.key)")

        var content = report.content
        if let number { content.fields[SiteJob.field] = .text(number) } else { try copyJob(of: report) }
        let status = status(for: report.status)
        let key = try db.reportWriter.insert(copyOf: report, in: target)
        try db.reportWriter.revise(report, [.binned], in: source, at: now)
        try handOverDevices(of: report.key)
        try handOverTimestamps(of: report.key)
        try handOverRows(of: report, to: key, status: status)
        try db.reportWriter.update(
            key, [.content(content, towns: towns), .status(status), .touch], in: target, at: now)

        try db.events.emit(.reportMovedAway, in: source, at: now, report: id)
        try db.reportWriter.erase([report.key], in: source, at: now)
        try db.bin.finishErasing(inProject: source.key, at: now)
        try db.events.emit(.reportMovedHere, in: target, at: now, report: id)
    }

    private func job(of report: ReportRecord, in access: ProjectAccess) throws -> StoredJob? {
        guard access.project.has(.jobs), let number = SiteJob.number(in: report.fields[SiteJob.field]),
            let key = try db.siteJobs.find(number: number, in: access)?.key
        else { return nil }
        return try db.siteJobs.list(where: "site_jobs.key = \(key)", in: access).first
    }

    /// Throws if the report's number may be another client's in the target. The mover must then name the job.
    private func requireSameJob(for report: ReportRecord, called name: String) throws {
        guard let there = try job(of: report, in: target) else { return }
        let here = try job(of: report, in: source)?.job
        guard
            try db.siteJobs.isShared(there.key)
                || (there.job.name, there.job.client) != (here?.name ?? "", here?.client ?? "")
        else { return }
        throw Problem.notMoved(
            "In the other project, the number of \(name) is that of \(there.job.label.quoted). Choose the job that it is to go to."
        )
    }

    /// Gives the target the report's job, unless it has one with that number.
    private func copyJob(of report: ReportRecord) throws {
        guard target.project.has(.jobs), try job(of: report, in: target) == nil,
            let here = try job(of: report, in: source)?.job, here.isConfirmed
        else { return }
        var content = JobContent(here)
        content.crew = nil
        try db.siteJobs.add(content, id: SiteJob.ID(), in: target)
    }

    /// Returns the target's status for the same decision, or else the one of the same name, or else its first.
    private func status(for old: String) -> String {
        let (from, to) = (source.project.settings, target.project.settings)
        if let review = to.review {
            if old == from.review?.approved { return review.approved }
            if old == from.review?.rejected { return review.rejected }
        }
        let isDecision = old == to.review?.approved || old == to.review?.rejected
        let fits =
            to.statuses.contains(old) && !isDecision && to.meaning(of: old) == from.meaning(of: old)
            && to.meaning(of: old) != .duplicate
        return fits ? old : to.statuses.first ?? ""
    }

    /// Gives the target its own record of each device that signed a photo, because the source may be erased one day.
    private func handOverDevices(of report: ReportKey) throws {
        let devices: [Device.ID] = try db.values(
            "SELECT DISTINCT device_id FROM photos WHERE report_key = \(report) AND device_id IS NOT NULL")
        for id in devices {
            let columns: SQL = "user_id, name, public_key, fingerprint, enrolled_at, revoked_at, sign_in_id, token_id"
            try db.run(
                """
                INSERT INTO devices (id, project_key, \(columns))
                SELECT \(Device.ID()), \(target.key), \(columns) FROM devices WHERE id = \(id) ON CONFLICT DO NOTHING
                """)
            try db.run(
                """
                UPDATE photos SET device_id = (
                    SELECT there.id FROM devices AS there JOIN devices AS here USING (fingerprint, user_id)
                    WHERE here.id = \(id) AND there.project_key = \(target.key))
                WHERE report_key = \(report) AND device_id = \(id)
                """)
        }
    }

    private func handOverTimestamps(of report: ReportKey) throws {
        try db.run(
            """
            INSERT INTO timestamps (project_key, hashes, digest, token, stamped_at)
            SELECT \(target.key), hashes, digest, token, stamped_at FROM timestamps
            WHERE key IN (SELECT timestamp_key FROM photos WHERE report_key = \(report)) ON CONFLICT DO NOTHING
            """)
        try db.run(
            """
            UPDATE photos SET timestamp_key = (
                SELECT there.key FROM timestamps AS there JOIN timestamps AS here USING (digest)
                WHERE here.key = timestamp_key AND there.project_key = \(target.key))
            WHERE report_key = \(report)
            """)
    }

    private func handOverRows(of report: ReportRecord, to key: ReportKey, status: String) throws {
        let isOld: SQL = "report_key = \(report.key)"
        let checked: [PhotoSignature.Status] = [.valid, .revoked]
        try db.run(
            """
            UPDATE photos SET signed_for = NULLIF(COALESCE(signed_for, \(source.project.id)), \(target.project.id))
            WHERE \(isOld) AND signature_status IN \(list: checked)
            """)

        let isOfPhoto: SQL = "photo_id IN (SELECT id FROM photos WHERE \(isOld))"
        // Servers cache each project's vectors, and look only for new ones.
        try db.run("DELETE FROM picture_vectors WHERE \(isOfPhoto)")
        try db.recognitionQueue.add(photosWhere: isOld, for: .describe)
        for table: SQL in ["whereabouts", "photos_to_recognise"] {
            try db.run("UPDATE \(table) SET project_key = \(target.key) WHERE \(isOfPhoto)")
        }
        try db.run("UPDATE flags SET project_key = \(target.key) WHERE \(isOld)")
        try db.run("UPDATE reviews SET given_status = \(status) WHERE \(isOld) AND given_status = \(report.status)")
        for table: SQL in [
            "photos", "voice_notes", "reviews", "comments", "votes", "sightings", "flags", "updates", "followers",
            "follow_links", "report_documents",
        ] {
            try db.run("UPDATE \(table) SET report_key = \(key) WHERE \(isOld)")
        }
        // A report that comes back finds the start of its history there already.
        let columns: SQL = "action, occurred_at, actor_id, report_id, member_id, details, report_status, changes"
        try db.run(
            """
            INSERT INTO events (project_key, \(columns)) SELECT \(target.key), \(columns) FROM events AS line
            WHERE project_key = \(source.key) AND report_id = \(report.id) AND NOT EXISTS (
                SELECT 1 FROM events WHERE project_key = \(target.key) AND report_id = \(report.id)
                AND action = line.action AND occurred_at = line.occurred_at)
            ORDER BY key
            """)
    }
}

extension Problem {
    fileprivate static func notMoved(_ detail: String) -> Problem { .init(409, .editConflict, "Not moved", detail) }
}
