import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// The outcome of a task's worst finding, stored so that it sorts worst first.
enum FindingRank: String, CaseIterable, DatabaseValueConvertible {
    case bad = "1 bad"
    case doubtful = "2 doubtful"
    case unknown = "3 unknown"
    case good = "4 good"
    case unchecked = "none"

    init(_ outcome: Finding.Outcome?) { self = Self.allCases.first { $0.outcome == outcome } ?? .unchecked }

    var outcome: Finding.Outcome? { [.bad: .bad, .doubtful: .doubtful, .unknown: .unknown, .good: .good][self] }
}

/// Works out a task's worst finding, and stores it for the list.
struct CheckAnswer: Job {
    static let kind = "check_answer"
    let task: Int64
}

extension Findings {
    func perform(_ job: CheckAnswer) async throws {
        let found: (ProjectAccess, FieldTask)? = try await store.read { db in
            guard let project: ProjectKey = try db.value("SELECT project_key FROM tasks WHERE key = \(job.task)"),
                let access = try db.projects.systemAccess(project)
            else { return nil }
            return try db.tasks.list(where: "tasks.key = \(job.task)", in: access, limit: 1).first.map {
                (access, $0.task)
            }
        }
        guard let (access, task) = found else { return }
        let worst = try await worstFindings(of: task, in: access).first
        try await store.write { db, _ in
            try db.run(
                """
                UPDATE tasks SET finding_rank = \(FindingRank(worst?.outcome)), finding_summary = \(worst?.summary),
                    needs_check = \(!access.showsFindings)
                WHERE key = \(job.task)
                """)
        }
    }

    /// Queues the checks that have no job: after an upgrade or an archive's import, or since findings were switched on.
    package func queuePendingChecks() async throws {
        let isBusy: SQL = "SELECT 1 FROM jobs WHERE kind = \(CheckAnswer.kind) AND run_at IS NOT NULL"
        guard try await !store.read({ try $0.exists(isBusy) }) else { return }
        let projects = try await store.read { db in
            try db.projects.systemAccessToAll(
                where:
                    "deleted_at IS NULL AND EXISTS (SELECT 1 FROM tasks WHERE project_key = projects.key AND needs_check = 1)"
            )
        }
        for access in projects where access.showsFindings {
            var last: Int64? = 0
            while let after = last {
                let some: SQL =
                    "SELECT key FROM tasks WHERE project_key = \(access.key) AND needs_check = 1 AND key > \(after) ORDER BY key LIMIT 200"
                last = try await store.write { db, now in
                    try db.tasks.checkAgain(where: "key IN (\(some))", at: now).max()
                }
            }
        }
    }
}

extension TaskQueries {
    /// Queues a check of the task whose answer, or what it is measured against, an event has changed.
    func checkAgain(after event: ProjectEvent) throws {
        let isOwn: SQL = "project_key = \(event.access.key)"
        switch event.action {
        case .taskEdited where event.details.contains("due"), .taskProvided:
            try checkAgain(
                where: "\(isOwn) AND id = \(event.task) AND \(unindexed: "state") NOT IN ('new', 'open')",
                at: event.time)
        case .reportDeleted, .reportRestored:
            try checkAgain(
                where: "key = (SELECT task_key FROM reports WHERE \(isOwn) AND id = \(event.report))", at: event.time)
        default: break
        }
    }

    /// Returns the tasks' keys.
    @discardableResult
    func checkAgain(where condition: SQL, at now: Timestamp) throws -> [Int64] {
        let keys: [Int64] = try db.values("UPDATE tasks SET needs_check = 1 WHERE \(condition) RETURNING key")
        // One lane, so that an older check cannot finish last, and pictures are still rendered meanwhile.
        for key in keys { try db.jobs.enqueue(CheckAnswer(task: key), lane: CheckAnswer.kind, at: now) }
        return keys
    }
}
