import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The tick boxes and buttons with which a reviewer acts on several tasks of the list.
struct TaskBatchForm {
    fileprivate static let prefix = "task."

    let sent: Form

    /// Its value is the task's version, so that an answer that has changed since is not accepted unseen.
    func tickBox(for task: FieldTask) -> HTML {
        let name = Self.prefix + task.id.description
        let label = task.name + (task.area.map { ", \($0.name)" } ?? "")
        return Tag.input(
            .type("checkbox"), .name(name), .value(String(task.version)), .checked(sent.values[name] != nil),
            .data(
                "warning",
                task.worstFinding.flatMap {
                    $0.outcome.needsAttention ? "\(task.assignee.shownName), \(label): \($0.shownSummary)" : nil
                }
            ),
            .aria("label", localized("Tick \(label)")))
    }

    var controls: HTML {
        Tag.section("panel task-batch", .aria("label", localized("Ticked tasks"))) {
            // Enter in a field would press the first button, whichever field it is.
            Tag.button(.disabled(), .hidden()) { localized("Choose an action") }
            Tag.div("actions") {
                button(localized("Remind"), .remind)
                button(localized("Accept"), .accept, confirm: localized("Accept the ticked answers?"))
            }
            Tag.div("with-button") {
                sent.input("due", localized("New due date"), .type("date"))
                button(localized("Extend"), .extend)
            }
            Tag.div("with-button") {
                sent.assigneeInput(localized("New assignee"), among: [], .required(false))
                button(localized("Reassign"), .reassign)
            }
            Tag.div("with-button") {
                sent.input("text", localized("Reason"), .placeholder(localized("Such as no answer")))
                button(
                    localized("Withdraw"), .withdraw, style: "danger",
                    confirm: localized("Withdraw the ticked tasks? It cannot be undone."))
            }
        }
    }

    private func button(_ label: String, _ action: TaskBatch.Action, style: String = "", confirm: String? = nil) -> HTML
    {
        Tag.button(.classes("button \(style)"), .name("action"), .value(action.description), .data("confirm", confirm))
        { label }
    }
}

extension Form {
    func taskBatch() throws(Problem) -> TaskBatch {
        let tasks = (tickedIDs(TaskBatchForm.prefix) as [FieldTask.ID]).map {
            TaskBatch.TaskVersion(id: $0, version: Int(self[TaskBatchForm.prefix + $0.description]))
        }
        return try TaskBatch(
            action: TaskBatch.Action(self["action"]), tasks: tasks, due: CalendarDate.due(self["due"]),
            assignee: self["assignee"], text: self["text"])
    }
}
