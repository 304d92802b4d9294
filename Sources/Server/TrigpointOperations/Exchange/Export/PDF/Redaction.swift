import TrigpointAPI
import TrigpointServices

/// Removes private fields and reviewers' comments from a PDF, because PDFs are meant to be shared.
struct Redaction: Sendable {
    let access: ProjectAccess
    /// False when the caller asked to include everything that they may see.
    let isOn: Bool

    func applied(to report: Report) -> Report {
        guard isOn else { return report }
        var report = report
        report.properties.fields = access.publicFields.publicValues(among: report.fields)
        report.properties.review = nil
        if access.isPrivate(field: SiteJob.field) { report.properties.job = nil }
        return report
    }

    func applied(to task: FieldTask) -> FieldTask {
        var task = task
        if isOn { task.reason = nil }
        return task
    }

    /// Removes the step's text, unless the assignee wrote it: their note is part of the answer.
    func applied(to step: TaskStep) -> TaskStep {
        var step = step
        if isOn, TaskState.Step(rawValue: step.step.description)?.isAssignees != true { step.text = "" }
        return step
    }
}
