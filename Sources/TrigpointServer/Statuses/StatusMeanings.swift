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

    /// The columns of a report that gets another status.
    func setting(_ status: String, at now: Timestamp, duplicateOf original: Int64? = nil) -> SQL {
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
        let status = try access.project.status(meaning: meaning)
        try advance(
            report, in: access, at: now, setting: access.project.setting(status, at: now, duplicateOf: original))
        try record(.reportEdited, in: access, at: now, report: report.id, details: ["status"])
    }
}
