import Database
import TrigpointAPI
import TrigpointCommon

// A task of a round and the report that it is about follow each other.

extension RoundQueries {
    /// The task that a crew has yet to answer.
    func pendingStop(for report: Report.ID, in access: ProjectAccess) throws -> StoredTask? {
        let id: FieldTask.ID? = try db.value(
            """
            SELECT id FROM tasks WHERE subject_key = (SELECT key FROM reports WHERE project_key = \(access.key) AND id = \(report))
                AND \(unindexed: "state") IN \(list: TaskState.allCases.filter(\.isEditable))
            """)
        return try id.map { try db.tasks.find($0, in: access.asSystem()) }
    }

    /// The handler of events that keeps a report's stop up to date.
    func updateStop(after event: ProjectEvent) throws {
        if let report = event.report { try updateStop(for: report, in: event.access, at: event.time) }
    }

    /// Nobody is sent to what has been closed or deleted, or to where it was thought to be.
    func updateStop(for id: Report.ID, in access: ProjectAccess, at now: Timestamp) throws {
        guard let stop = try pendingStop(for: id, in: access) else { return }
        let system = access.asSystem(onBehalfOf: access.user)
        let report = try db.reports.record(id, in: system)
        guard report.deletedAt != nil || !access.project.settings.isOpen(report.status) else {
            guard let position = report.position, position != stop.task.point?.position else { return }
            return try db.tasks.advance(
                stop, at: now, setting: "latitude = \(position.latitude), longitude = \(position.longitude)")
        }
        try db.tasks.takeStep(NewTaskStep(.withdraw), on: stop, seenAt: nil, in: system, at: now)
    }

    /// An answer closes the report. Returning or declining it, or withdrawing the task, opens the report again.
    func apply(_ step: NewTaskStep, toStop stored: StoredTask, in access: ProjectAccess, at now: Timestamp) throws {
        let (system, settings) = (access.asSystem(onBehalfOf: access.user), access.project.settings)
        guard let subject = stored.task.stop?.reportID,
            let report = try db.reports.records(where: "\(system.readableReports) AND reports.id = \(subject)").first
        else { return }
        func sent(where condition: SQL = "TRUE") throws -> [ReportKey] {
            try db.values(
                "SELECT key FROM reports WHERE task_key = \(stored.key) AND \(condition) ORDER BY \(unindexed: "key")")
        }
        func setAccepted(_ isAccepted: Bool, _ keys: [ReportKey]) throws {
            for key in keys {
                try db.reportWriter.update(
                    key, [.accepted(isAccepted)], where: "kind = \(ReportKind.afterPhotos)", in: system, at: now)
            }
        }
        switch (step.step, settings.meaning(of: report.status)) {
        case (.provide, _):
            // After a return, only the new photos show the work.
            let new = try sent(where: "id IN \(list: step.reports)")
            for key in new { try db.afterPhotos.link(afterPhotos: key, to: report.key, in: system, at: now) }
            try setAccepted(true, step.reports.isEmpty ? sent() : new)
            try db.afterPhotos.close(report, in: system, at: now)
        case (.return, .cleaned), (.decline, .cleaned):
            try setAccepted(false, sent())
            let isScheduled = step.step == .return && !settings.statuses(meaning: .scheduled).isEmpty
            try db.reports.setStatus(report, as: isScheduled ? .scheduled : .open, in: system, at: now)
        case (.withdraw, .scheduled): try db.reports.setStatus(report, as: .open, in: system, at: now)
        default: break
        }
    }

    func stops(ofTasks keys: [TaskKey], in access: ProjectAccess) throws -> [TaskKey: TaskStop] {
        let found: [(TaskKey, TaskStop)] = try db.rows(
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
