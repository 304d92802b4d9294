import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// A change of statuses that is in a project's settings, but not yet in all of its reports.
///
/// If two statuses swap names, or one keeps its name and changes its meaning, only a report's place in the cursors'
/// order tells whether it has been changed. The older reports then cannot be filtered by status or edited meanwhile.
struct PendingStatuses: Codable, Equatable, Sendable {
    let write: RunningChange.ID
    /// The new name of each status that has one.
    let renamed: [String: String]
    /// The former names of the statuses whose reports change.
    let affected: [String]
    /// The former names of the statuses that have come to mean cleaned.
    let newlyCleaned: [String]
    let time: Timestamp
    /// The highest key from before the change.
    let lastKey: ReportKey
    /// Reports with a position are changed first, by `cell`, and then the others, by `created_at`.
    var located = ReportCursor()
    var unlocated = ReportCursor()

    /// A condition on `reports` for those that still have their former status.
    var unchangedReports: SQL {
        """
        reports.key <= \(lastKey) AND CASE WHEN cell IS NULL THEN \(unlocated.isAhead(by: "created_at"))
            ELSE \(located.isAhead(by: "cell")) END
        """
    }

    /// Returns what becomes of a report that has one of the `affected` statuses.
    func outcome(for former: String, cleanedAt: Timestamp?, settings: ProjectSettings) -> (
        status: String, cleanedAt: Timestamp?, keepsOriginal: Bool, addedVersions: Int
    ) {
        let status = renamed[former] ?? former
        let meaning = settings.meaning(of: status)
        let cleanedAt = newlyCleaned.contains(former) ? time : meaning == .cleaned ? cleanedAt : nil
        return (status, cleanedAt, meaning == .duplicate, status == former ? 0 : 1)
    }
}

extension ProjectAccess {
    /// Throws while the statuses are being changed. Call it before a query that tests or counts `reports.status`.
    package func requireCurrentStatuses() throws(Problem) {
        if pending.statuses != nil { throw .stillChanging }
    }

    /// Returns the change that is being made, if a report's stored status tells whether it has had it. Throws if not.
    func pendingRenaming() throws(Problem) -> PendingStatuses? {
        guard let change = pending.statuses else { return nil }
        guard !change.affected.contains(where: project.settings.statuses.contains) else { throw .stillChanging }
        return change
    }

    /// Returns the names under which reports with these statuses are stored, including those not yet replaced.
    package func storedNames(ofStatuses statuses: [String]) throws(Problem) -> [String] {
        statuses + (try pendingRenaming()?.renamed ?? [:]).filter { statuses.contains($0.value) }.keys.sorted()
    }

    /// Returns the change that a report may still lack, or throws if that cannot be told.
    func pendingRenaming(of report: ReportKey) throws(Problem) -> PendingStatuses? {
        pending.statuses.map { report <= $0.lastKey } == true ? try pendingRenaming() : nil
    }
}

extension ReportRecord {
    /// Returns the record as a running change of statuses will leave it. `ReportWriter` makes that change first.
    func withCurrentStatus(in access: ProjectAccess) throws(Problem) -> ReportRecord {
        guard let change = try access.pendingRenaming(of: key), change.affected.contains(status) else { return self }
        let new = change.outcome(for: status, cleanedAt: cleanedAt, settings: access.project.settings)
        var record = self
        (record.status, record.cleanedAt, record.version) = (new.status, new.cleanedAt, version + new.addedVersions)
        if !new.keepsOriginal { record.duplicateOf = nil }
        return record
    }
}

extension ReportQueries {
    /// Makes the reports that a change of statuses has yet to reach look as they will afterwards.
    func applyPendingStatuses(to reports: inout [ReportKey: Report], in access: ProjectAccess) throws {
        guard let change = access.pending.statuses else { return }
        let keys: [ReportKey] = try db.values(
            """
            SELECT key FROM reports WHERE key IN \(list: reports.keys) AND \(change.unchangedReports)
                AND \(unindexed: "status") IN \(list: change.affected)
            """)
        for key in keys {
            guard var report = reports[key] else { continue }
            let new = change.outcome(for: report.status, cleanedAt: report.cleanedAt, settings: access.project.settings)
            (report.properties.status, report.properties.cleanedAt) = (new.status, new.cleanedAt)
            report.properties.version += new.addedVersions
            if !new.keepsOriginal { report.properties.duplicateOf = nil }
            if access.seesPrivateParts(of: report) { report.properties.locked = access.isLocked(report) ? true : nil }
            reports[key] = report
        }
    }
}
