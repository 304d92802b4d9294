import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Merges reports of the same thing. The duplicates keep their content. To undo a merge, change a duplicate's status.
package struct Merging: Sendable {
    let store: Store

    package func merge(_ merger: Merger, into id: Report.ID, in slug: String, as caller: Caller) async throws -> Report
    {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer, feature: .cleanUps)
            let kept = try db.reports.record(id, in: access)
            guard ReportSelection(merger.reports)?.ids.count == merger.reports.count, !merger.reports.contains(id)
            else {
                throw Problem.invalid("reports", "must name 1 to \(ReportSelection.maxCount) other reports, each once")
            }
            guard kept.deletedAt == nil, kept.kind == .report,
                access.project.settings.meaning(of: kept.status) != .duplicate
            else {
                throw Problem.editConflict("The report to keep is deleted, or a duplicate itself. Keep another one.")
            }
            let others = try merger.reports.map { try db.reports.record($0, in: access) }.filter {
                $0.duplicateOf != kept.key
            }
            for other in others {
                guard other.deletedAt == nil, other.kind == .report else {
                    throw Problem.ineligible(
                        try db.reports.find(other.id, in: access), "is deleted, or an “after” photo")
                }
                let reporters: SQL = """
                    SELECT author_id FROM reports WHERE key = \(other.key)
                    UNION SELECT user_id FROM sightings WHERE report_key = \(other.key)
                    """
                try db.sightings.add(of: kept.key, by: reporters, in: access)
                try db.reportWriter.setOriginal(kept.key, ofReportsWhere: "duplicate_of = \(other.key)")
                try db.reports.setStatus(other, as: .duplicate, duplicateOf: kept.key, in: access, at: now)
            }
            if !others.isEmpty {
                try db.events.emit(.reportMerged, in: access, at: now, report: id, details: [String(others.count)])
            }
            return try db.reports.find(id, in: access)
        }
    }

    package func duplicates(of id: Report.ID, in slug: String, as caller: Caller) async throws -> [Report] {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            let keys: SQL =
                "SELECT key FROM reports WHERE duplicate_of = \(try db.reports.keyOfReadable(id, in: access))"
            return try db.reports.list(where: access.listedReports(among: keys), in: access, PageRequest()).features
        }
    }
}

extension DuplicateQueries {
    /// Event handler: when an open report is deleted or removed, its oldest duplicate becomes the original, because the
    /// problem that the duplicates describe still exists.
    func promote(after event: ProjectEvent) throws {
        guard [.reportDeleted, .reportRemoved].contains(event.action), let id = event.report else { return }
        let system = event.access.asSystem()
        let isOpenReport: SQL = "project_key = \(system.key) AND id = \(id) AND \(system.project.openReports)"
        guard let key: ReportKey = try db.value("SELECT key FROM reports WHERE \(isOpenReport)"),
            let successor = try db.reports.records(where: "duplicate_of = \(key) AND \(SQL.isPublishedReport)").first?
                .withCurrentStatus(in: system)
        else { return }
        try db.reportWriter.setOriginal(
            successor.key, ofReportsWhere: "duplicate_of = \(key) AND key <> \(successor.key)")
        try db.sightings.add(
            of: successor.key, by: "SELECT user_id FROM sightings WHERE report_key = \(key)", in: system)
        try db.followers.move(from: key, to: successor.key)
        try db.reports.setStatus(successor, as: .open, in: system, at: event.time)
    }
}
