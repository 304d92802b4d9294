import Database
import SystemSupport
import TrigpointAPI

/// Requests for photos. A contributor sees only those that are assigned to them.
struct Tasks: Sendable {
    static let maxAtOnce = 1000

    let store: Store

    func tasks(
        in slug: String, matching filter: TaskFilter, _ page: PageRequest, as caller: Caller
    ) async throws -> Page<FieldTask> {
        try await store.read {
            try $0.tasks(matching: filter, in: $0.project(slug, for: caller, needing: .viewer), page)
        }
    }

    func counts(in slug: String, matching filter: TaskFilter, as caller: Caller) async throws -> [TaskState: Int] {
        try await store.read { db in
            let access = try db.project(slug, for: caller, needing: .viewer)
            let anyState = TaskFilter(assignee: filter.assignee, area: filter.area).condition(in: access)
            return Dictionary(
                uniqueKeysWithValues: try db.rows("SELECT state, COUNT(*) FROM tasks WHERE \(anyState) GROUP BY state")
                {
                    try ($0.next(), $0.next())
                })
        }
    }

    func task(_ id: FieldTask.ID, in slug: String, as caller: Caller) async throws -> FieldTask {
        try await store.read { try $0.task(id, in: $0.project(slug, for: caller, needing: .viewer)).task }
    }

    func steps(
        of id: FieldTask.ID, in slug: String, _ page: PageRequest, as caller: Caller
    ) async throws -> Page<TaskStep> {
        try await store.read { db in
            let access = try db.project(slug, for: caller, needing: .viewer)
            return try db.steps(of: db.task(id, in: access), in: access, page)
        }
    }

    func create(_ draft: TaskDraft, in slug: String, as caller: Caller) async throws -> Creation<FieldTask> {
        try await store.write { db, now in
            let access = try db.project(slug, for: caller, needing: .reviewer, feature: .tasks)
            let task = try NewTask(draft, in: access, db)
            let isNew = try db.insert(task, in: access, at: now)
            return Creation(value: try db.task(task.id, in: access).task, isRepeat: !isNew)
        }
    }

    func create(_ draft: AreaTasksDraft, in slug: String, as caller: Caller) async throws -> ImportOutcome {
        try await store.write { db, now in
            let access = try db.project(slug, for: caller, needing: .reviewer, feature: .tasks)
            guard (1...Self.maxAtOnce).contains(draft.areas.count) else {
                throw Problem.invalid("areas", "must name from 1 to \(Self.maxAtOnce.counting("area"))")
            }
            let (batch, name) = (draft.task.id ?? FieldTask.ID(), try NewTask.name(draft.task.name))
            let tasks = try draft.areas.map { area in
                let areaName: String? = try db.value(
                    "SELECT name FROM areas WHERE project_key = \(access.key) AND id = \(area)")
                var task = draft.task
                task.id = FieldTask.ID(derivedFrom: [batch.description, area.description])
                (task.name, task.area) = ("\(name): \(areaName ?? "")".asLine(maxLength: TextLimit.title), area)
                return try NewTask(task, in: access, db)
            }
            return try db.insert(tasks, in: access, at: now)
        }
    }

    func importTasks(from source: FileSource, to slug: String, as caller: Caller) async throws -> ImportOutcome {
        _ = try await store.read { try $0.project(slug, for: caller, needing: .reviewer, feature: .tasks) }
        let received = try await source.receive(into: store.folder, upTo: TaskFile.maxBytes)
        let file = try await onDiskThread { try TaskFile(received.open()) }
        return try await store.write { db, now in
            let access = try db.project(slug, for: caller, needing: .reviewer, feature: .tasks)
            var outcome = try db.insert(file.tasks(in: access, db), in: access, at: now)
            outcome.unreadColumns = file.sheet.unreadHeadings
            return outcome
        }
    }

    func edit(_ id: FieldTask.ID, in slug: String, _ edit: TaskEdit, as caller: Caller) async throws -> FieldTask {
        try await store.write { db, now in
            let access = try db.project(slug, for: caller, needing: .reviewer)
            try db.apply(edit, to: db.task(id, in: access), in: access, at: now)
            return try db.task(id, in: access).task
        }
    }

    func take(
        _ draft: TaskStepDraft, on id: FieldTask.ID, in slug: String, as caller: Caller
    ) async throws -> FieldTask {
        try await store.write { db, now in
            let access = try db.project(slug, for: caller, needing: .contributor)
            let (stored, step) = (try db.task(id, in: access), try NewTaskStep(draft))
            if !step.step.isAssignees {
                try access.require(.reviewer)
            } else if stored.task.assignee.id != access.user?.id {
                throw Problem.forbidden("Only \(stored.task.assignee.name), whose task this is, can answer it.")
            }
            try db.take(step, on: stored, seenAt: draft.version, in: access, at: now)
            return try db.task(id, in: access).task
        }
    }
}

extension Connection {
    fileprivate func insert(_ tasks: [NewTask], in access: ProjectAccess, at now: Timestamp) throws -> ImportOutcome {
        // Backwards, so that lists, which have the newest first, show them in the order given.
        let added = try tasks.reversed().count { try insert($0, in: access, at: now) }
        return ImportOutcome(added: added, known: tasks.count - added)
    }
}
