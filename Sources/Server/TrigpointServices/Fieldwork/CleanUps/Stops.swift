import Database
import TrigpointAPI
import TrigpointCommon

// A stop is a task in a round. This file keeps a stop and its report in sync, in both directions.

extension RoundQueries {
    /// Returns the report's stop, if it has one that the crew has not answered yet.
    func pendingStop(for report: Report.ID, in access: ProjectAccess) throws -> StoredTask? {
        let id: FieldTask.ID? = try db.value(
            """
            SELECT id FROM tasks WHERE subject_key = (SELECT key FROM reports WHERE project_key = \(access.key) AND id = \(report))
                AND \(unindexed: "state") IN \(list: TaskState.allCases.filter(\.isEditable))
            """)
        return try id.map { try db.tasks.find($0, in: access.asSystem()) }
    }

    /// Event handler: updates the stop of the event's report.
    func updateStop(after event: ProjectEvent) throws {
        if let report = event.report { try updateStop(for: report, in: event.access, at: event.time) }
    }

    /// Withdraws the report's pending stop if the report is closed or deleted, and moves it if the report has moved.
    func updateStop(for id: Report.ID, in access: ProjectAccess, at now: Timestamp) throws {
        guard let stop = try pendingStop(for: id, in: access) else { return }
        let system = access.asSystem(onBehalfOf: access.user)
        let report = try db.reports.record(id, in: system)
        guard report.deletedAt != nil || !access.project.settings.isOpen(report.status) else {
            guard let position = report.position, position != stop.task.point?.position else { return }
            return try db.tasks.update(
                stop, at: now, setting: "latitude = \(position.latitude), longitude = \(position.longitude)")
        }
        try db.tasks.applyStep(NewTaskStep(.withdraw), on: stop, seenAt: nil, in: system, at: now)
    }

    /// Updates a stop's report after a step on its task. An answer closes the report. Returning or declining the
    /// answer, or withdrawing the task, reopens it.
    func apply(_ step: NewTaskStep, toStop stored: StoredTask, in access: ProjectAccess, at now: Timestamp) throws {
        let (system, settings) = (access.asSystem(onBehalfOf: access.user), access.project.settings)
        guard let subject = stored.task.stop?.reportID,
            let report = try db.reports.records(where: "\(system.readableReports) AND reports.id = \(subject)").first?
                .withCurrentStatus(in: access)
        else { return }
        func attachedReports(where condition: SQL = "TRUE") throws -> [ReportKey] {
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
            // If an earlier answer was returned, only the new photos are accepted.
            let new = try attachedReports(where: "id IN \(list: step.reports)")
            for key in new { try db.afterPhotos.link(afterPhotos: key, to: report.key, in: system, at: now) }
            try setAccepted(true, step.reports.isEmpty ? attachedReports() : new)
            try db.afterPhotos.close(report, in: system, at: now)
        case (.return, .cleaned), (.decline, .cleaned):
            try setAccepted(false, attachedReports())
            let isScheduled = step.step == .return && !settings.statuses(meaning: .scheduled).isEmpty
            try db.reports.setStatus(report, as: isScheduled ? .scheduled : .open, in: system, at: now)
        case (.withdraw, .scheduled): try db.reports.setStatus(report, as: .open, in: system, at: now)
        default: break
        }
    }

    func stops(ofTasks keys: [TaskKey], in access: ProjectAccess) throws -> [TaskKey: TaskStop] {
        let found: [(TaskKey, TaskStop)] = try db.rows(
            """
            SELECT tasks.key, rounds.id AS round_id, rounds.name AS round_name, stop, reports.id AS report_id,
                photos.id AS photo_id
            FROM tasks
            JOIN rounds ON rounds.key = round_key JOIN reports ON reports.key = tasks.subject_key
            LEFT JOIN photos ON report_key = reports.key AND ordinal = 0 AND \(access.readableReports)
            WHERE tasks.key IN \(list: keys)
            """
        ) { row in
            try (
                row["key"],
                TaskStop(
                    roundID: row["round_id"], roundName: row["round_name"], number: row["stop"],
                    reportID: row["report_id"],
                    thumbnailURL: row["photo_id", as: Photo.ID?.self].map { access.url(of: $0, API.thumbnail) })
            )
        }
        return Dictionary(uniqueKeysWithValues: found)
    }
}
