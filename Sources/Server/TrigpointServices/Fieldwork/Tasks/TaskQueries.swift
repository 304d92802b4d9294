import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

package struct StoredTask: Sendable {
    package let key: TaskKey
    package var task: FieldTask
}

extension ProjectAccess {
    package var visibleTasks: SQL {
        "tasks.project_key = \(key) AND \(grants(.viewer) ? restrictingContributors("tasks.assignee_id") : "FALSE")"
    }
}

extension Connection {
    package var tasks: TaskQueries { TaskQueries(db: self) }
}

/// The queries for tasks.
package struct TaskQueries {
    let db: Connection

    package func find(_ id: FieldTask.ID, in access: ProjectAccess) throws -> StoredTask {
        guard let task = try list(where: "tasks.id = \(id)", in: access, limit: 1).first else {
            throw Problem.notFound("The project has no such task, or it is someone else’s.")
        }
        return task
    }

    package func list(
        matching filter: TaskFilter, in access: ProjectAccess, _ page: PageRequest, isBrief: Bool, at now: Timestamp
    ) throws
        -> Page<FieldTask>
    {
        let found = try TaskListing(filter, in: access, db, at: now).entries(page)
        let outline: SQL = isBrief ? "0" : "COALESCE(corner_count, 0) * \(AreaQueries.bytesInCorner)"
        let size: SQL = """
            \(db.bytes(in: "instructions", "reason", "note")) + \(isBrief ? "0" : db.areas.attributeBytes(in: access))
                + \(access.role == .contributor ? "0" : db.bytes(in: "tasks.attributes"))
            """
        let sizes: [(TaskKey, (area: Int64?, own: Int, outline: Int))] = try db.rows(
            """
            SELECT tasks.key, area_key, \(size) AS size, \(outline) AS outline_size
            FROM tasks LEFT JOIN areas ON areas.key = area_key WHERE tasks.key IN \(list: found.map(\.key))
            """
        ) { try ($0["key"], ($0["area_key"], $0["size"], $0["outline_size"])) }
        let sizeOf = Dictionary(uniqueKeysWithValues: sizes)
        var counted = Set<Int64?>()
        let weights = found.compactMap { sizeOf[$0.key] }.map {
            $0.own + (counted.insert($0.area).inserted ? $0.outline : 0)
        }
        let (rows, next) = page.fitting(weights).trimToPage(found, cursor: \.cursor)
        let tasks = try list(
            where: "tasks.key IN \(list: rows.map(\.key))", in: access, limit: page.limit, isBrief: isBrief)
        let byKey = Dictionary(uniqueKeysWithValues: tasks.map { ($0.key, $0.task) })
        return Page(items: rows.compactMap { byKey[$0.key] }, nextCursor: next)
    }

    func list(ofReports keys: [ReportKey]) throws -> [ReportKey: TaskSummary] {
        let found = try db.rows(
            """
            SELECT reports.key, tasks.id AS task_id, name AS task_name, state AS task_state
            FROM reports JOIN tasks ON tasks.key = task_key
            WHERE reports.key IN \(list: keys)
            """
        ) { try ($0["key", as: ReportKey.self], $0.task()) }
        return found.reduce(into: [:]) { $0[$1.0] = $1.1 }
    }

    /// Returns a task's history, newest first. A contributor does not see the steps before the last reassignment.
    package func steps(of task: StoredTask, in access: ProjectAccess, _ page: PageRequest) throws -> Page<TaskStep> {
        let lastReassignment: SQL =
            "SELECT MAX(key) FROM task_steps WHERE task_key = \(task.key) AND step = \(TaskState.Step.reassign.rawValue)"
        let first: Int64? = access.role == .contributor ? try db.value(lastReassignment) : nil
        let isBelowCursor = try page.isBelowCursor("key")
        let found = try db.rows(
            """
            SELECT key, task_steps.id, step, text, users.id AS actor_id, \(access.pending.shownUserName) AS actor_name, task_steps.created_at
            FROM task_steps LEFT JOIN users ON users.id = actor_id
            WHERE task_key = \(task.key) AND key >= \(first ?? 0) AND \(isBelowCursor) ORDER BY key DESC LIMIT \(page.rowsToFetch)
            """
        ) { row in
            try (
                key: row["key", as: Int64.self],
                step: TaskStep(
                    id: row["id"], step: row["step"], text: row["text"], actor: row.person("actor_id", "actor_name"),
                    at: row["created_at"])
            )
        }
        return page.page(of: found, key: \.key, item: \.step)
    }

    /// Updates a task and increments its version. Throws if someone else has changed it since it was read.
    func update(_ stored: StoredTask, at now: Timestamp, setting columns: SQL) throws {
        let updated = try db.run(
            """
            UPDATE tasks SET \(columns), version = version + 1, updated_at = \(now)
            WHERE key = \(stored.key) AND version = \(stored.task.version)
            """)
        guard updated == 1 else { throw Problem.taskChangedMeanwhile }
    }

    /// Returns the matching tasks that the user may see, newest first.
    ///
    /// - Parameter isBrief: Omits the outlines and attributes of their areas.
    package func list(where condition: SQL, in access: ProjectAccess, limit: Int, isBrief: Bool = false) throws
        -> [StoredTask]
    {
        let found = try db.rows(
            """
            SELECT tasks.key, area_key, tasks.id, tasks.name, instructions, users.id AS assignee_id,
                \(access.pending.shownUserName) AS assignee_name, \(access.realName()) AS assignee_real_name,
                due, latitude, longitude, min_photos, state, reason, note,
                tasks.created_at, updated_at, version, is_shutter_only, tasks.reference, tasks.attributes,
                finding_rank, finding_summary, assignee_reference,
                CASE WHEN \(access.pending.isRemainingPerson("users.id")) THEN tasks.assignee_name END AS enrolled_name,
                (\(Self.mailAddress(in: access.key)) IS NULL) AS gets_no_mail
            FROM tasks JOIN users ON users.id = assignee_id
            WHERE \(access.visibleTasks) AND \(condition) ORDER BY tasks.key DESC LIMIT \(limit)
            """
        ) { row in
            var task = try FieldTask(
                id: row["id"], name: row["name"], instructions: row["instructions"],
                assignee: Person(
                    id: row["assignee_id"], name: row["assignee_name"], realName: row["assignee_real_name"]),
                due: row["due"], area: nil,
                point: row.position().map(Point.init), minPhotos: row["min_photos"], state: row["state"],
                reason: row["reason"], note: row["note"], reports: [], paths: [], photoCount: 0,
                createdAt: row["created_at"], updatedAt: row["updated_at"], version: row["version"])
            task.isShutterOnly = try row["is_shutter_only", as: Bool.self] ? true : nil
            task.reference = try row["reference"]
            if access.role != .contributor {
                let attributes = try row.json("attributes", as: [String: String].self)
                task.attributes = attributes.isEmpty ? nil : attributes
                task.assigneeReference = try row["assignee_reference"]
            }
            if let name: String = try row["enrolled_name"] { task.assignee.realName = name }
            if access.grants(.reviewer) {
                task.assigneeGetsNoMail = try task.state.isEditable && row["gets_no_mail"] ? true : nil
            }
            if access.showsFindings, let outcome = try row["finding_rank", as: FindingRank.self].outcome {
                task.worstFinding = WorstFinding(
                    outcome: outcome, summary: try row["finding_summary", as: String?.self] ?? "")
            }
            return try (key: row["key", as: TaskKey.self], areaKey: row["area_key", as: Int64?.self], task: task)
        }
        let areas = Dictionary(
            uniqueKeysWithValues: try db.areas.list(
                where: "key IN \(list: found.compactMap(\.areaKey))", in: access, isBrief: isBrief))
        let stops = try db.rounds.stops(ofTasks: found.map(\.key), in: access)
        return try found.map { key, areaKey, row in
            var task = row
            (task.area, task.stop) = (areaKey.flatMap { areas[$0] }, stops[key])
            task.awaitsAnswer = task.state.isEditable
            if task.state.isEditable { task.overdueAt = task.due.map { access.project.zone.span(of: $0).upperBound } }
            let reports = try db.rows(
                """
                SELECT id, (SELECT COUNT(*) FROM photos WHERE report_key = key) AS photo_count FROM reports
                WHERE \(access.listedReports(among: "SELECT key FROM reports WHERE task_key = \(key)")) ORDER BY key
                """
            ) { try (id: $0["id", as: Report.ID.self], photoCount: $0["photo_count", as: Int.self]) }
            (task.reports, task.photoCount) = (reports.map(\.id), reports.reduce(0) { $0 + $1.photoCount })
            task.paths = try db.values(
                "SELECT id FROM paths WHERE task_key = \(key) AND \(access.restrictingContributors("author_id")) ORDER BY key"
            )
            return StoredTask(key: key, task: task)
        }
    }
}

extension Problem {
    static let taskChangedMeanwhile = editConflict("Someone has changed this task meanwhile. Look at it again first.")
}
