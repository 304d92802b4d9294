import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// Handles the apps' requests for the user's tasks. A task's number is its key.
struct EGNSS4ALLTasks {
    let call: EGNSS4ALLCall

    func list() async throws -> JSON {
        try await call.read { db, access in
            let own = try db.tasks.list(
                where: "assignee_id = \(call.user.id) AND state <> \(TaskState.withdrawn)", in: access, limit: 1000,
                isBrief: true)
            let entries = try own.reversed().flatMap { stored in
                let photos = try db.photos.photoNumbers(where: "task_key = \(stored.key)", in: access)
                return statuses(of: stored.task.state).map { entry(stored, status: $0, photos: photos) }
            }
            return ["tasks": .array(entries)]
        }
    }

    /// Changes a task's state. A step that is not possible succeeds and changes nothing, as the apps expect on a retry.
    func changeStatus() async throws -> JSON {
        let (task, form) = (try await task().task, call.form)
        if form["photos"] != nil {
            let photos: [EGNSS4ALLPhoto] = try form.json("photos", limits: call.limits)
            for photo in photos { _ = try await EGNSS4ALLPhotos(call: call).receive(photo) }
        }
        guard let step = ["open": TaskState.Step.see, "data provided": .provide][form["status"] ?? ""],
            task.state.after(step) != nil
        else { return [:] }
        let draft = TaskStepDraft(step: .init(step.rawValue), text: step == .provide ? form["note"]?.asNote : nil)
        _ = try await call.services.tasks.applyStep(draft, on: task.id, in: call.project.slug, as: call.caller)
        return [:]
    }

    /// Returns the task that `task_id` names. It must be assigned to the user, whatever their role.
    func task() async throws -> StoredTask {
        let key: Int = try call.form.required("task_id")
        return try await call.read { db, access in
            let isIt: SQL = "tasks.key = \(key) AND assignee_id = \(call.user.id)"
            guard let task = try db.tasks.list(where: isIt, in: access, limit: 1).first else {
                throw Problem.notFound("You have no such task.")
            }
            return task
        }
    }

    /// Returns the statuses to list a task under. iOS adds a task only while it is `new`, so an unfinished task is
    /// always listed as that first.
    private func statuses(of state: TaskState) -> [String] {
        switch state {
        case .new: ["new"]
        case .open: [call.form.isAndroid ? "open" : "new"]
        case .returned: call.form.isAndroid ? ["returned"] : ["new", "returned"]
        case .provided: ["data provided"]
        case .accepted, .declined, .withdrawn: ["data checked"]
        }
    }

    private func entry(_ stored: StoredTask, status: String, photos: [JSON]) -> JSON {
        let task = stored.task
        // The apps have no field for a task's location, so it goes in the text.
        let place = task.area.map { "Area: \($0.name)" } ?? task.point?.position.map { "Place: \($0.readable)" }
        return [
            "id": .string(stored.key.description), "status": .string(status), "name": .string(task.name),
            "text": .string([task.instructions.nonEmpty, place].compactMap(\.self).joined(separator: "\n")),
            "text_returned": JSON(task.state == .returned ? task.reason : nil), "note": JSON(task.note.nonEmpty),
            "date_created": call.form.text(of: task.createdAt, in: call.project),
            "task_due_date": .string("\(task.due?.description ?? "2099-12-31") 23:59:59"),
            "number_of_photos": .string(String(photos.count)), "photos_ids": .array(photos),
            "flag_valid": task.state == .accepted ? "1" : "0", "flag_invalid": task.state == .declined ? "1" : "0",
        ]
    }
}

extension String {
    /// The text without control characters, cut to the maximum length. The apps cannot show why a text was rejected.
    var asNote: String {
        String(String.UnicodeScalarView(unicodeScalars.filter { !$0.isControl || $0 == "\n" }.prefix(TextLimit.text)))
    }
}
