import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon

/// A validated step. Whether the task's state allows it is checked when it is applied.
struct NewTaskStep: Sendable {
    static let maxReports = ReportSelection.maxCount
    static let maxPaths = 20

    let id: TaskStep.ID
    let step: TaskState.Step
    let text: String
    private(set) var reports: [Report.ID] = []
    private(set) var paths: [WalkedPath.ID] = []

    init(_ step: TaskState.Step) { (id, self.step, text) = (TaskStep.ID(), step, "") }

    init(_ draft: TaskStepDraft) throws(Problem) {
        guard let step = TaskState.Step(rawValue: draft.step.description), step != .reassign else {
            throw .invalid("step", "must be see, provide, accept, decline, return, withdraw or reopen")
        }
        (id, self.step) = (draft.id ?? TaskStep.ID(), step)
        text = try (draft.text ?? "").validText("text", maxLength: TextLimit.text)
        guard !text.isEmpty || !step.needsReason else { throw .invalid("text", "must say why you \(step.rawValue) it") }
        guard step == .provide else { return }
        (reports, paths) = (draft.reports ?? [], draft.paths ?? [])
        guard reports.count <= Self.maxReports else {
            throw .invalid("reports", "must name at most \(Self.maxReports)")
        }
        guard paths.count <= Self.maxPaths else { throw .invalid("paths", "must name at most \(Self.maxPaths)") }
    }

    fileprivate func digest(by user: User?) -> SHA256Digest {
        SHA256Digest(
            ofParts: [user?.id.description, step.rawValue, text] + reports.map(\.description) + paths.map(\.description)
        )
    }
}

extension TaskState.Step {
    var event: Event.Action {
        switch self {
        case .see: .taskSeen
        case .provide: .taskProvided
        case .accept: .taskAccepted
        case .decline: .taskDeclined
        case .return: .taskReturned
        case .reassign: .taskReassigned
        case .withdraw: .taskWithdrawn
        case .reopen: .taskReopened
        }
    }
}

extension TaskQueries {
    /// Applies a step to a task. Repeating a step does nothing. The caller must check the user's permission first.
    func applyStep(
        _ new: NewTaskStep, on stored: StoredTask, seenAt version: Int?, in access: ProjectAccess, at now: Timestamp
    ) throws {
        let (task, digest) = (stored.task, new.digest(by: access.user))
        if let earlier: SHA256Digest = try db.value(
            "SELECT digest FROM task_steps WHERE task_key = \(stored.key) AND id = \(new.id)")
        {
            guard earlier == digest else { throw Problem.idReused(for: "step") }
            return
        }
        guard let state = task.state.after(new.step), new.step != .reopen || task.canBeReopened else {
            // A phone reports "seen" when it is next online, which may be after the task's state has changed.
            if new.step == .see { return }
            throw Problem.wrongState(of: task)
        }
        guard version ?? task.version == task.version else { throw Problem.taskChangedMeanwhile }
        if new.step == .provide, task.state == .returned { try requireSomethingNew(in: new, for: stored) }

        let note = new.step == .provide ? new.text : new.step == .reassign ? "" : task.note
        let reason = state == .returned || state == .declined ? new.text : nil
        try update(stored, at: now, setting: "state = \(state), note = \(note), reason = \(reason)")
        if new.step == .provide { try attach(new, to: stored, in: access, at: now) }
        try db.run(
            """
            INSERT INTO task_steps (task_key, id, digest, step, text, actor_id, created_at)
            VALUES (\(stored.key), \(new.id), \(digest), \(new.step.rawValue), \(new.text), \(access.user?.id), \(now))
            """)
        if let action = new.step == .reopen ? .reopen : state.decision {
            try decideReports(of: stored, as: action, text: new.text, in: access, at: now)
        }
        try db.rounds.apply(new, toStop: stored, in: access, at: now)
        let assignee: User.ID? = try db.value("SELECT assignee_id FROM tasks WHERE key = \(stored.key)")
        try db.events.emit(
            new.step.event, in: access, at: now, task: task.id, member: assignee, details: [new.id.description])
    }

    /// Throws unless the answer has another report, path or note, or one of its reports has changed since its return.
    private func requireSomethingNew(in answer: NewTaskStep, for stored: StoredTask) throws {
        let task = stored.task
        let returnTime: SQL = "SELECT MAX(created_at) FROM task_steps WHERE task_key = \(stored.key)"
        guard Set(answer.reports).isSubset(of: task.reports), Set(answer.paths).isSubset(of: task.paths),
            ["", task.note.searchKey].contains(answer.text.searchKey),
            try !db.exists(
                "SELECT 1 FROM reports WHERE task_key = \(stored.key) AND \(unindexed: "updated_at") > (\(returnTime))")
        else { return }
        throw Problem.nothingNew
    }

    /// Throws unless an enrolled device has signed that its shutter took each photo. Earlier answers stay as they were.
    private func requireShutter(for answer: NewTaskStep, to stored: StoredTask) throws {
        let isTaken = try db.rows(
            """
            SELECT signature_status, capture_record FROM photos JOIN reports ON key = report_key
            WHERE task_key = \(stored.key) AND \(unindexed: "reports.id") IN \(list: Set(answer.reports).subtracting(stored.task.reports))
            """
        ) {
            try $0["signature_status"] == PhotoSignature.Status.valid
                && $0.json("capture_record", as: CaptureRecord.self).method == .taken
        }
        if isTaken.contains(false) { throw Problem.notFromShutter }
    }

    private func attach(_ answer: NewTaskStep, to stored: StoredTask, in access: ProjectAccess, at now: Timestamp)
        throws
    {
        let isAttachable: SQL =
            "project_key = \(access.key) AND author_id = \(access.user?.id) AND COALESCE(task_key, \(stored.key)) = \(stored.key)"
        let requirement =
            "must be your own, must have arrived, and must not be deleted or sent for another task, unlike"
        for id in answer.reports {
            let query: SQL = "SELECT key FROM reports WHERE \(isAttachable) AND id = \(id) AND deleted_at IS NULL"
            guard let key: ReportKey = try db.value(query) else {
                throw Problem.invalid("reports", "\(requirement) \(id)")
            }
            try db.reportWriter.update(key, [.sentForTask(stored.key)], in: access, at: now)
        }
        for id in answer.paths
        where try db.run("UPDATE paths SET task_key = \(stored.key) WHERE \(isAttachable) AND id = \(id)") != 1 {
            throw Problem.invalid("paths", "\(requirement) \(id)")
        }

        let attached = try find(stored.task.id, in: access).task
        guard attached.reports.count <= PageRequest.limits.upperBound, attached.paths.count <= 5 * NewTaskStep.maxPaths
        else {
            throw Problem.invalid("reports", "would make more than 1,000 reports or 100 paths in this task")
        }
        if attached.isShutterOnly == true { try requireShutter(for: answer, to: stored) }
        let count: Int? = try db.value(
            """
            SELECT COUNT(*) FROM photos JOIN reports ON key = report_key
            WHERE task_key = \(stored.key) AND author_id = \(access.user?.id) AND deleted_at IS NULL
            """)
        guard count ?? 0 >= attached.minPhotos else {
            throw Problem.invalid(
                "reports", "must hold at least \(attached.minPhotos.counting("photo")), not \(count ?? 0)")
        }
    }
}

extension Problem {
    static let nothingNew = Problem(
        409, .wrongTaskState, "Nothing new",
        "This task was returned. Add a photo, a path or a new note before you send it again."
    ).because("nothing_new")

    static let notFromShutter = Problem(
        409, .wrongTaskState, "Not from the app’s camera",
        "This task takes only photos from the app’s own camera. Leave the others out."
    ).because("shutter_only")

    package static func wrongState(of task: FieldTask) -> Problem {
        let state =
            switch task.state {
            case .new, .open: "has not been answered yet"
            case .provided: "has been answered, and waits for a decision"
            default: "has been \(task.state)"
            }
        return Problem(409, .wrongTaskState, "Not possible now", "That cannot be done: the task \(state).")
    }
}
