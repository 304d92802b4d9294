import TrigpointAPI
import TrigpointServices

/// Takes private fields and reviewers' words out of what a PDF prints, because PDFs are made to be passed on.
struct Redaction: Sendable {
    let access: ProjectAccess
    /// False when the PDF's maker has asked for everything that they may see.
    let isOn: Bool

    func applied(to report: Report) -> Report {
        guard isOn else { return report }
        var report = report
        report.properties.fields = access.publicFields.publicValues(among: report.fields)
        report.properties.review = nil
        return report
    }

    func applied(to task: FieldTask) -> FieldTask {
        var task = task
        if isOn { task.reason = nil }
        return task
    }

    /// The assignee's own note is part of the answer, and stays.
    func applied(to step: TaskStep) -> TaskStep {
        var step = step
        if isOn, TaskState.Step(rawValue: step.step.description)?.isAssignees != true { step.text = "" }
        return step
    }
}
