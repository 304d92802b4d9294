import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointCore
import TrigpointStore

/// Erases the reporters' details, or the whole reports, whose retention period has ended.
package struct ApplyRetention: LongWrite {
    private let project: ProjectKey
    /// The trusted time at which the write began.
    private let time: Timestamp
    private var cursor = ReportCursor()

    /// Starts a write for each project in which something is due.
    package static func beginDue(in store: Store, at time: Timestamp) async throws {
        let projects = try await store.read { db in
            let isRunning: SQL =
                "SELECT 1 FROM long_writes WHERE project_key = projects.key AND kind = \(RunningChange.Kind.applyRetention)"
            return try db.projects.systemAccessToAll(where: "deleted_at IS NULL AND NOT EXISTS (\(isRunning))")
        }
        for access in projects where access.project.settings.retention != nil {
            var work = Self(project: access.key, time: time)
            let query: SQL =
                "SELECT created_at FROM reports WHERE \(work.oldEnough(in: access)) AND \(work.isDue(in: access)) ORDER BY created_at LIMIT 1"
            guard let first: Int64 = try await store.read({ try $0.value(query) }) else { continue }
            work.cursor.skip(to: first)
            try await store.write { [work] db, now in
                try db.longWrites.begin(.applyRetention, work, inProject: access.key, by: nil, at: now)
            }
        }
    }

    private init(project: ProjectKey, time: Timestamp) { (self.project, self.time) = (project, time) }

    package mutating func step(_ batch: inout WriteBatch) throws -> Bool {
        let db = batch.db
        guard let access = try db.projects.systemAccess(project) else { return false }
        // What a status means, and which ward a report counts in, must be settled first.
        let wards = try db.values("SELECT id FROM \(FindWards.running(in: access))", as: RunningChange.ID.self)
        if let other = access.pending.statuses?.write ?? wards.first {
            try batch.advance(other)
            return true
        }
        let (scope, wanted) = (oldEnough(in: access), isDue(in: access))
        guard let next = try cursor.advance(by: "created_at", among: scope, wanted: wanted, limit: batch.size(8), db)
        else {
            try batch.endErasure(inProject: project)
            return false
        }
        for key in next.wanted {
            guard let report = try db.reports.records(where: "reports.key = \(key)").first else { continue }
            let isOver = isClosed(for: access.project.settings.retention?.reportsDays, in: access)
            if try db.exists("SELECT 1 FROM reports WHERE key = \(key) AND \(isOver)") {
                try db.keptFigures.add(report, in: access)
                // Nobody is to be mailed about this.
                try db.run("DELETE FROM followers WHERE report_key = \(key)")
                let after: [ReportKey] = try db.values(
                    "SELECT key FROM reports WHERE subject_key = \(key) AND erased_at IS NULL")
                try batch.erase(after + [key], in: access, onBehalfOf: nil)
            } else {
                try eraseDetails(of: report, in: access, db, at: batch.now)
                batch.noteErasure()
                batch.done += 1
            }
        }
        return true
    }

    package func countRemaining(_ db: Connection) throws -> Int {
        guard let access = try db.projects.systemAccess(project) else { return 0 }
        return try db.count("SELECT 1 FROM reports WHERE \(oldEnough(in: access)) AND \(isDue(in: access))", upTo: .max)
    }

    private func eraseDetails(of report: ReportRecord, in access: ProjectAccess, _ db: Connection, at now: Timestamp)
        throws
    {
        try db.reportWriter.eraseReporter(of: report, in: access, at: now)
        let isOfReport: SQL = "report_key = \(report.key)"
        for table: SQL in ["followers", "follow_links", "notifications", "import_changes"] {
            try db.run("DELETE FROM \(table) WHERE \(isOfReport)")
        }
        try db.run("DELETE FROM updates WHERE \(isOfReport) AND is_public = \(false)")
        try db.run("DELETE FROM reviews WHERE \(isOfReport) AND action IN \(list: [Review.Action.note, .internalNote])")
        try db.run("DELETE FROM whereabouts WHERE photo_id IN (SELECT id FROM photos WHERE \(isOfReport))")
        try db.run(
            """
            UPDATE events SET changes = NULL, actor_id = NULLIF(actor_id, \(report.authorID?.description ?? ""))
            WHERE project_key = \(access.key) AND report_id = \(report.id)
            """)
        let copies = ErasedReports(keys: [report.key], inProject: access.key)
        try db.webhooks.redactDeliveries(where: copies.deliveries)
        try db.imports.delete(where: copies.imports, at: now)
    }

    /// A range of an index that holds every report that is due.
    private func oldEnough(in access: ProjectAccess) -> SQL {
        let retention = access.project.settings.retention
        let days = [retention?.detailsDays, retention?.reportsDays].compactMap(\.self).min() ?? 0
        return "project_key = \(project) AND created_at <= \(time + .days(-days))"
    }

    private func isDue(in access: ProjectAccess) -> SQL {
        let retention = access.project.settings.retention
        return """
            (erased_at IS NULL AND kind = \(ReportKind.report) AND (\(isClosed(for: retention?.reportsDays, in: access))
                OR details_erased_at IS NULL AND \(isClosed(for: retention?.detailsDays, lastChange: Self.lastChangeOrAge, in: access))))
            """
    }

    /// Importing an old case must not give its reporter's details a new lease, so its own date counts until it changes.
    private static let lastChangeOrAge: SQL = """
        CASE WHEN version = 1 AND EXISTS (SELECT 1 FROM imported_rows WHERE report_key = reports.key)
            THEN created_at ELSE updated_at END
        """

    /// A report counts as closed from its clean-up or its deletion, and otherwise from its last change. A duplicate is
    /// open for as long as the report that it was merged into, whose news its reporter gets.
    private func isClosed(for days: Int?, lastChange: SQL = "updated_at", in access: ProjectAccess) -> SQL {
        guard let days else { return "FALSE" }
        let settings = access.project.settings
        let open = settings.statuses.filter(settings.isOpen)
        return """
            (COALESCE(cleaned_at, deleted_at, \(lastChange)) <= \(time + .days(-days))
                AND (deleted_at IS NOT NULL OR withheld = \(Withholding.removed) OR NOT COALESCE(status IN \(list: open), FALSE))
                AND NOT EXISTS (SELECT 1 FROM reports AS original WHERE original.key = reports.duplicate_of
                    AND original.deleted_at IS NULL AND original.status IN \(list: open)))
            """
    }
}

extension Retention {
    func validate() throws(Problem) {
        for (name, days) in [("details_days", detailsDays), ("reports_days", reportsDays)] {
            guard days.map((1...36_500).contains) ?? true else {
                throw .invalid("retention.\(name)", .mustBe(from: 1, upTo: 36_500))
            }
        }
    }
}
