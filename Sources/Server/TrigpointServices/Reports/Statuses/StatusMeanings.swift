import Database
import TrigpointAPI
import TrigpointCommon

extension ProjectSettings {
    package func statuses(meaning wanted: StatusMeaning) -> [String] { statuses.filter { meaning(of: $0) == wanted } }
}

extension ProjectDetails {
    /// A condition for the reports with an open status.
    var openReports: ReportCondition { .hasStatus(settings.statuses.filter(settings.isOpen)) }

    /// A condition for the reports that are neither duplicates nor rejected.
    var countableReports: ReportCondition {
        .hasStatus(settings.statuses.filter { ![.duplicate, .rejected].contains(settings.meaning(of: $0)) })
    }

    func status(meaning: StatusMeaning) throws(Problem) -> String {
        guard let status = settings.statuses(meaning: meaning).first else {
            throw .editConflict("No status of this project means “\(meaning)”. An owner can add one under Settings.")
        }
        return status
    }
}

extension ReportQueries {
    /// Gives a report the first status with that meaning, and emits an event so that its author is notified.
    func setStatus(
        _ report: ReportRecord, as meaning: StatusMeaning, duplicateOf original: ReportKey? = nil,
        in access: ProjectAccess,
        at now: Timestamp
    ) throws {
        let settings = access.project.settings
        var status = try access.project.status(meaning: meaning)
        // Only a merge is requested directly. Other changes are side effects, so the report's task takes priority.
        if meaning != .duplicate, settings.status(status, contradicts: report.task?.state) {
            status = settings.status(after: report.task?.state.decision ?? .reopen) ?? status
        }
        try setStatus(status, to: report, duplicateOf: original, in: access, at: now)
    }

    func setStatus(
        _ status: String, to report: ReportRecord, duplicateOf original: ReportKey? = nil, in access: ProjectAccess,
        at now: Timestamp
    ) throws {
        try db.reportWriter.revise(report, [.status(status, duplicateOf: original)], in: access, at: now)
        var changes = Changes(to: report.status)
        changes.record("status", from: report.status, to: status)
        try db.events.emit(
            .reportEdited, in: access, at: now, report: report.id, details: ["status"], changes: changes.values)
    }
}
