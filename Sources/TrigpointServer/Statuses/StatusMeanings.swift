import Database
import TrigpointAPI

extension ProjectSettings {
    func statuses(meaning wanted: StatusMeaning) -> [String] { statuses.filter { meaning(of: $0) == wanted } }
}

extension Project {
    /// A condition on `reports`.
    var openReports: SQL { "\(unindexed: "status") IN \(list: settings.statuses.filter(settings.isOpen))" }

    /// A condition on `reports` for those that are neither duplicates nor rejected.
    var realReports: SQL {
        let real = settings.statuses.filter { ![.duplicate, .rejected].contains(settings.meaning(of: $0)) }
        return "\(unindexed: "status") IN \(list: real)"
    }

    /// The columns of a report that gets another status. Refuses a status that contradicts the report's task.
    func setting(
        _ status: String, of report: Report, at now: Timestamp, duplicateOf original: Int64? = nil
    ) throws(Problem) -> SQL {
        try requireAgreement(of: status, withTaskOf: report)
        let cleanedAt: SQL = settings.meaning(of: status) == .cleaned ? "COALESCE(cleaned_at, \(now))" : "NULL"
        return "status = \(status), cleaned_at = \(cleanedAt), duplicate_of = \(original)"
    }

    func status(meaning: StatusMeaning) throws(Problem) -> String {
        guard let status = settings.statuses(meaning: meaning).first else {
            throw .editConflict("No status of this project means “\(meaning)”. An owner can add one under Settings.")
        }
        return status
    }
}

extension Connection {
    /// Gives a report the first status with that meaning, which its author is told of.
    func mark(
        _ report: Report, as meaning: StatusMeaning, duplicateOf original: Int64? = nil, in access: ProjectAccess,
        at now: Timestamp
    ) throws {
        let settings = access.project.settings
        var status = try access.project.status(meaning: meaning)
        // Only a merge is asked for directly. The other marks are side effects, so they yield to the report's task.
        if meaning != .duplicate, settings.status(status, contradicts: report.task?.state) {
            status = settings.status(after: report.task?.state.decision ?? .reopen) ?? status
        }
        try give(status, to: report, duplicateOf: original, in: access, at: now)
    }

    func give(
        _ status: String, to report: Report, duplicateOf original: Int64? = nil, in access: ProjectAccess,
        at now: Timestamp
    ) throws {
        let columns = try access.project.setting(status, of: report, at: now, duplicateOf: original)
        try advance(report, in: access, at: now, setting: columns)
        var changes = Changes(to: report.status)
        changes.note("status", from: report.status, to: status)
        try record(.reportEdited, in: access, at: now, report: report.id, details: ["status"], changes: changes.values)
    }
}
