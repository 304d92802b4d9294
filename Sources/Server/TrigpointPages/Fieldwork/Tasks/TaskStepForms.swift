import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The forms on a task's page. Each submits one `TaskStep`.
struct TaskStepForms {
    let url: String
    let task: FieldTask
    let sent: Form

    var decision: HTML {
        form {
            sent.textArea(
                "text", localized("Message to the assignee"),
                help: localized(
                    "\(task.assignee.shownName) gets this. To return or decline the task, give your reason here."))
            Tag.div("actions") {
                button(localized("Accept"), .accept, style: "primary")
                button(localized("Return"), .return, style: "")
                button(localized("Decline"), .decline, style: "")
            }
        }
    }

    var reopening: HTML {
        form {
            sent.textArea(
                "text", localized("Why it must be decided again"),
                help: localized("\(task.assignee.shownName) can read this."))
            Tag.div("actions") { button(localized("Reopen the decision"), .reopen, style: "") }
        }
    }

    var withdrawal: HTML {
        form(.data("confirm", localized("Withdraw this task? It cannot be undone."))) {
            sent.input(
                "text", localized("Reason"),
                help: localized("Such as no answer by the due date. The assignee can read it."))
            Tag.div("actions") { button(localized("Withdraw"), .withdraw, style: "danger") }
        }
    }

    func answer(offering standalone: (reports: [Report], paths: [WalkedPath]), in project: Project) -> HTML {
        form {
            if let problem = sent.problem, ["reports", "paths"].contains(problem.field) {
                Tag.p("alert", .role("alert")) { problem.detail(calling: localized("Your answer")) }
            }
            Tag.p("muted") {
                localized(
                    "Take photos for this task with the field app, or choose among those that you have already added.")
            }
            Tag.ul("attachable") {
                for report in standalone.reports {
                    Tag.li {
                        Tag.label {
                            if let photo = report.photos.first {
                                Tag.img(.src(photo.thumbnailURL), .alt(""), .loading("lazy"))
                            }
                            Tag.span("check") {
                                Tag.input(
                                    .type("checkbox"), .name("report.\(report.id)"), .value("true"),
                                    .checked(sent["report.\(report.id)"] == "true"))
                                report.readableTime(in: project)
                            }
                        }
                    }
                }
            }
            for path in standalone.paths {
                sent.checkbox("path.\(path.id)", "\(path.headline), \(path.startedAt.readable(in: project))")
            }
            sent.prefilled(["text": task.note]).textArea(
                "text", localized("Your note"), help: localized("It is sent with your answer."))
            Tag.div("actions") { button(localized("Send"), .provide, style: "primary") }
        }
    }

    private func form(_ attributes: Attribute..., @HTMLBuilder controls: () -> HTML) -> HTML {
        Tag.form(["form", .method("post"), .action(url)] + attributes) {
            // The id makes the request idempotent, so a double click or a reload does not apply the step twice.
            Tag.input(.type("hidden"), .name("id"), .value(TaskStep.ID().description))
            Tag.input(.type("hidden"), .name("version"), .value(String(task.version)))
            controls()
        }
    }

    private func button(_ label: String, _ step: TaskState.Step, style: String) -> HTML {
        Tag.button(.classes("button \(style)"), .name("step"), .value(step.rawValue)) { label }
    }
}

extension Form {
    func taskStepDraft() throws(Problem) -> TaskStepDraft {
        try TaskStepDraft(
            id: optional("id"), step: TaskStep.Kind(self["step"]), text: self["text"], reports: tickedIDs("report."),
            paths: tickedIDs("path."), version: optional("version"))
    }
}
