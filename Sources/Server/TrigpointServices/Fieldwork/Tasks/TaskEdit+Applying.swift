import Database
import TrigpointAPI
import TrigpointCommon

extension TaskQueries {
    func apply(_ edit: TaskEdit, to stored: StoredTask, in access: ProjectAccess, at now: Timestamp) throws {
        var changes = Changes(to: stored.task)
        changes.set(\.name, try edit.name.map(NewTask.name).change, as: "name")
        changes.set(\.instructions, try edit.instructions.map(NewTask.instructions).change, as: "instructions")
        changes.set(\.minPhotos, try edit.minPhotos.map(NewTask.minPhotos).change, as: "min_photos")
        changes.set(\.due, try edit.due.map(CalendarDate.due).change, as: "due")
        changes.set(\.isShutterOnly, edit.isShutterOnly.map { $0 ? true : nil }.change, as: "is_shutter_only")
        let isSamePerson = edit.assignee?.comparisonKey ?? "" == stored.task.assignee.name.comparisonKey
        let newAssignee = try edit.assignee.flatMap { isSamePerson ? nil : try assignee(named: $0, in: access) }
            .flatMap { $0.id == stored.task.assignee.id ? nil : $0 }
        guard changes.names.isEmpty && newAssignee == nil || stored.task.state.isEditable else {
            throw Problem.wrongState(of: stored.task)
        }
        changes.set(\.reference, try edit.reference.map(NewTask.reference).change, as: "reference")
        // The history does not get the values, because they may have to be erased with the assignee.
        let oldAttributes = stored.task.attributes ?? [:]
        let attributes = try NewTask.attributes(oldAttributes, setting: edit.attributes ?? [:])
        guard !stored.task.isSettled(againstReference: changes.result.reference, attributes: attributes) else {
            throw Problem.wrongState(of: stored.task)
        }
        let names = changes.names + (attributes == oldAttributes ? [] : ["attributes"])
        guard !names.isEmpty || newAssignee != nil else { return }
        guard edit.version ?? stored.task.version == stored.task.version else { throw Problem.taskChangedMeanwhile }

        let task = changes.result
        try update(
            stored, at: now,
            setting: """
                name = \(task.name), instructions = \(task.instructions), min_photos = \(task.minPhotos), due = \(task.due),
                assignee_id = \(newAssignee?.id ?? task.assignee.id), is_shutter_only = \(task.isShutterOnly == true),
                reference = \(task.reference), attributes = \(json: attributes),
                reminders = \(newAssignee == nil && task.due == stored.task.due ? "reminders" as SQL : "0")
                """)
        if !names.isEmpty {
            try index(where: "key = \(stored.key)")
            try db.events.emit(
                .taskEdited, in: access, at: now, task: task.id, details: names, changes: changes.values)
        }
        if newAssignee != nil {
            try copyEnrolment(where: "key = \(stored.key)")
            try applyStep(NewTaskStep(.reassign), on: self.find(task.id, in: access), seenAt: nil, in: access, at: now)
        }
    }
}

extension FieldTask {
    /// Whether these would replace a value on which a decision rests, such as an amount. New values can be added.
    func isSettled(againstReference newReference: String?, attributes newAttributes: [String: String]) -> Bool {
        state.decision != nil
            && (reference ?? newReference != newReference
                || (attributes ?? [:]).contains { newAttributes[$0.key] != $0.value })
    }
}

extension CalendarDate {
    /// Parses a due date as people type it. Returns nil for blank text.
    package static func due(_ text: String) throws(Problem) -> CalendarDate? {
        do { return text.ignoringCaseAndSpacing.isEmpty ? nil : try CalendarDate(typed: text) } catch {
            throw .invalid("due", error)
        }
    }
}
