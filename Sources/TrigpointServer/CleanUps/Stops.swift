import Database
import TrigpointAPI

// A task of a round and the report that it is about follow each other.

extension Connection {
    /// The task that a crew has yet to answer.
    func pendingStop(for report: Report.ID, in access: ProjectAccess) throws -> StoredTask? {
        let id: FieldTask.ID? = try value(
            """
            SELECT id FROM tasks WHERE subject_key = (SELECT key FROM reports WHERE project_key = \(access.key) AND id = \(report))
                AND \(unindexed: "state") IN \(list: TaskState.allCases.filter(\.isEditable))
            """)
        guard let id, let whole = try wholeProject(access.key) else { return nil }
        return try task(id, in: whole)
    }

    /// Nobody is sent to what has been closed or deleted, or to where it was thought to be.
    func updateStop(for id: Report.ID, in access: ProjectAccess, at now: Timestamp) throws {
        guard let stop = try pendingStop(for: id, in: access), let whole = try wholeProject(access.key) else { return }
        let report = try report(id, in: whole)
        guard report.deletedAt != nil || !access.project.settings.isOpen(report.status) else {
            guard let position = report.position, position != stop.task.point?.position else { return }
            return try advance(
                stop, at: now, setting: "latitude = \(position.latitude), longitude = \(position.longitude)")
        }
        try take(NewTaskStep(.withdraw), on: stop, seenAt: nil, in: whole.acting(as: access.user), at: now)
    }

    /// An answer closes the report. Returning or declining it, or withdrawing the task, opens the report again.
    func carry(_ step: NewTaskStep, toStop stored: StoredTask, in access: ProjectAccess, at now: Timestamp) throws {
        guard let subject = stored.task.stop?.reportID,
            let whole = try wholeProject(access.key)?.acting(as: access.user),
            try exists("SELECT 1 FROM reports WHERE \(whole.readableReports) AND id = \(subject)")
        else { return }
        let (settings, report) = (access.project.settings, try report(subject, in: whole))
        switch (step.step, settings.meaning(of: report.status)) {
        case (.provide, _):
            // After a return, only the new photos show the work.
            for id in step.reports { try link(afterPhotos: id, to: subject, in: whole) }
            let isNew: SQL = step.reports.isEmpty ? "TRUE" : "id IN \(list: step.reports)"
            try run(
                """
                UPDATE reports SET is_cleared = \(true) WHERE task_key = \(stored.key) AND subject_key IS NOT NULL
                    AND \(isNew)
                """)
            try close(report, in: whole, at: now)
        case (.return, .cleaned), (.decline, .cleaned):
            try run("UPDATE reports SET is_cleared = \(false) WHERE task_key = \(stored.key)")
            let isScheduled = step.step == .return && !settings.statuses(meaning: .scheduled).isEmpty
            try mark(report, as: isScheduled ? .scheduled : .open, in: whole, at: now)
        case (.withdraw, .scheduled): try mark(report, as: .open, in: whole, at: now)
        default: break
        }
    }

    func stops(ofTasks keys: [Int64], in access: ProjectAccess) throws -> [Int64: TaskStop] {
        let found: [(Int64, TaskStop)] = try rows(
            """
            SELECT tasks.key, rounds.id, rounds.name, stop, reports.id, photos.id FROM tasks
            JOIN rounds ON rounds.key = round_key JOIN reports ON reports.key = tasks.subject_key
            LEFT JOIN photos ON report_key = reports.key AND ordinal = 0 AND \(access.readableReports)
            WHERE tasks.key IN \(list: keys)
            """
        ) { row in
            try (
                row.next(),
                TaskStop(
                    roundID: row.next(), roundName: row.next(), number: row.next(), reportID: row.next(),
                    thumbnailURL: row.next(Photo.ID?.self).map { access.url(of: $0, API.thumbnail) })
            )
        }
        return Dictionary(uniqueKeysWithValues: found)
    }
}
