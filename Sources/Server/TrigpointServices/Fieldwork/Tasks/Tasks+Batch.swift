import Database
import TrigpointAPI
import TrigpointCommon

extension Tasks {
    /// Applies one action to several tasks. If one refuses it, none is changed.
    package func change(_ batch: TaskBatch, in slug: String, as caller: Caller) async throws {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            guard (1...Self.maxBatchSize).contains(batch.tasks.count) else {
                throw Problem.invalid("tasks", "must name from 1 to \(Self.maxBatchSize.counting("task"))")
            }
            let apply = try db.tasks.action(of: batch, in: access, at: now)
            var seen = Set<FieldTask.ID>()
            for ticked in batch.tasks where seen.insert(ticked.id).inserted {
                let stored = try db.tasks.find(ticked.id, in: access)
                do { try apply(stored, ticked.version) } catch let problem as Problem where problem.status == 409 {
                    let name = [stored.task.name, stored.task.area?.name].compactMap { $0?.quoted }.joined(
                        separator: " on ")
                    throw Problem(
                        409, problem.code, problem.title, "No task was changed, because of \(name). \(problem.detail)")
                }
            }
        }
    }
}

extension TaskQueries {
    fileprivate func action(of batch: TaskBatch, in access: ProjectAccess, at now: Timestamp) throws -> (
        StoredTask, _ version: Int?
    ) throws -> Void {
        switch batch.action {
        case .extend:
            guard let due = batch.due else { throw Problem.invalid("due", .required) }
            guard due >= access.project.zone.localTime(at: now).date else {
                throw Problem.invalid("due", "must not be in the past")
            }
            return { task, _ in try apply(TaskEdit(due: due.description), to: task, in: access, at: now) }
        case .reassign:
            let name = try assignee(named: batch.assignee ?? "", in: access).name
            return { task, _ in try apply(TaskEdit(assignee: name), to: task, in: access, at: now) }
        case .withdraw:
            return { task, _ in
                try applyStep(
                    NewTaskStep(TaskStepDraft(step: "withdraw", text: batch.text)), on: task, seenAt: nil, in: access,
                    at: now)
            }
        case .accept: return { try applyStep(NewTaskStep(.accept), on: $0, seenAt: $1, in: access, at: now) }
        case .remind:
            return { stored, _ in
                guard stored.task.state.isEditable else { throw Problem.wrongState(of: stored.task) }
                guard try db.exists("SELECT 1 FROM tasks WHERE key = \(stored.key) AND \(Self.hasMember)") else {
                    throw Problem(
                        409, .wrongTaskState, "Not possible now",
                        "Its assignee has left the project. Reassign or withdraw it.")
                }
                try db.events.emit(
                    .taskReminded, in: access, at: now, task: stored.task.id, member: stored.task.assignee.id)
            }
        default: throw Problem.invalid("action", "must be extend, reassign, withdraw, remind or accept")
        }
    }
}
