import Database
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Manages tasks, which are requests for photos. A contributor sees only the tasks that are assigned to them.
package struct Tasks: Sendable {
    static let maxBatchSize = 1000

    let store: Store

    package init(store: Store) {
        self.store = store
    }

    /// - Parameter isBrief: Omits the outlines and attributes of the tasks' areas.
    package func tasks(
        in slug: String, matching filter: TaskFilter, _ page: PageRequest, isBrief: Bool = false, as caller: Caller
    ) async throws -> Page<FieldTask> {
        try await store.read {
            try $0.tasks.list(
                matching: filter, in: $0.projects.find(slug, for: caller, needing: .viewer), page, isBrief: isBrief,
                at: store.clock())
        }
    }

    /// Counts the tasks of the filter's assignee and area, whatever else it says.
    package func counts(
        in slug: String, matching filter: TaskFilter, of concerns: [TaskConcern] = [], as caller: Caller
    ) async throws -> TaskCounts {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .viewer)
            func listing(_ concern: TaskConcern?) throws -> TaskListing {
                try TaskListing(
                    TaskFilter(assignee: filter.assignee, area: filter.area, concern: concern), in: access, db,
                    at: store.clock())
            }
            var counts = TaskCounts(states: try listing(nil).countByState())
            for concern in concerns { counts.concerns[concern] = try listing(concern).count() }
            return counts
        }
    }

    package func task(_ id: FieldTask.ID, in slug: String, as caller: Caller) async throws -> FieldTask {
        try await store.read { try $0.tasks.find(id, in: $0.projects.find(slug, for: caller, needing: .viewer)).task }
    }

    package func steps(
        of id: FieldTask.ID, in slug: String, _ page: PageRequest, as caller: Caller
    ) async throws -> Page<TaskStep> {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .viewer)
            return try db.tasks.steps(of: db.tasks.find(id, in: access), in: access, page)
        }
    }

    package func create(_ draft: TaskDraft, in slug: String, as caller: Caller) async throws -> CreationResult<
        FieldTask
    > {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer, feature: .tasks)
            let task = try NewTask(draft, in: access, db)
            let isNew = try db.tasks.insert(task, in: access, at: now)
            return CreationResult(value: try db.tasks.find(task.id, in: access).task, isRepeat: !isNew)
        }
    }

    package func create(_ draft: AreaTasksDraft, in slug: String, as caller: Caller) async throws -> ImportOutcome {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer, feature: .tasks)
            guard (1...Self.maxBatchSize).contains(draft.areas.count) else {
                throw Problem.invalid("areas", "must name from 1 to \(Self.maxBatchSize.counting("area"))")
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
            return try db.tasks.insert(tasks, in: access, at: now)
        }
    }

    package func importTasks(from source: FileSource, options: FileOptions, to slug: String, as caller: Caller)
        async throws -> ImportOutcome
    {
        _ = try await store.read { try $0.projects.find(slug, for: caller, needing: .reviewer, feature: .tasks) }
        let received = try await source.receive(into: store.folder, upTo: TaskFile.maxBytes)
        let memory = try await store.memory.reserveForFile()
        defer { memory.release() }
        let file = try await onDiskThread {
            try TaskFile(
                TableContents(received, options: options, maxRows: TaskFile.maxRows, in: store.folder), options: options
            )
        }
        return try await store.importing(options) { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer, feature: .tasks)
            return try TaskImport(access: access, db: db, now: now).run(file)
        }
    }

    package func edit(_ id: FieldTask.ID, in slug: String, _ edit: TaskEdit, as caller: Caller) async throws
        -> FieldTask
    {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            try db.tasks.apply(edit, to: db.tasks.find(id, in: access), in: access, at: now)
            return try db.tasks.find(id, in: access).task
        }
    }

    package func applyStep(
        _ draft: TaskStepDraft, on id: FieldTask.ID, in slug: String, as caller: Caller
    ) async throws -> FieldTask {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .contributor)
            let (stored, step) = (try db.tasks.find(id, in: access), try NewTaskStep(draft))
            if !step.step.isAssignees {
                try access.require(.reviewer)
            } else if stored.task.assignee.id != access.user?.id {
                throw Problem.forbidden("Only \(stored.task.assignee.name), whose task this is, can answer it.")
            }
            try db.tasks.applyStep(step, on: stored, seenAt: draft.version, in: access, at: now)
            let task = try db.tasks.find(id, in: access).task
            if task.version != stored.task.version { try db.noteHandIn(for: caller, in: slug, at: now, task: id) }
            return task
        }
    }
}

extension TaskQueries {
    fileprivate func insert(_ tasks: [NewTask], in access: ProjectAccess, at now: Timestamp) throws -> ImportOutcome {
        // Insert in reverse, so that newest-first lists show the tasks in the order given.
        let added = try tasks.reversed().count { try insert($0, in: access, at: now) }
        return ImportOutcome(added: added, known: tasks.count - added)
    }
}
