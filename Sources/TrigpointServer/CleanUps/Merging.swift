import Database
import TrigpointAPI

/// Makes one of several reports of the same thing. The others stay whole, and another status parts them again.
struct Merging: Sendable {
    let store: Store

    func merge(_ merger: Merger, into id: Report.ID, in slug: String, as caller: Caller) async throws -> Report {
        try await store.write { db, now in
            let access = try db.project(slug, for: caller, needing: .reviewer, feature: .cleanUps)
            let (kept, key) = (try db.report(id, in: access), try db.keyOfReadable(id, in: access))
            guard ReportSelection(merger.reports)?.ids.count == merger.reports.count, !merger.reports.contains(id)
            else {
                throw Problem.invalid("reports", "must name 1 to \(ReportSelection.maxCount) other reports, each once")
            }
            guard kept.deletedAt == nil, kept.after == nil,
                access.project.settings.meaning(of: kept.status) != .duplicate
            else {
                throw Problem.editConflict("The report to keep is deleted, or a duplicate itself. Keep another one.")
            }
            let others = try merger.reports.map { try db.report($0, in: access) }.filter { $0.duplicateOf != id }
            for other in others {
                guard other.deletedAt == nil, other.after == nil else {
                    throw Problem.unfit(other, "is deleted, or an “after” photo")
                }
                let own = try db.keyOfReadable(other.id, in: access)
                try db.addSightings(
                    of: key,
                    by:
                        "SELECT author_id FROM reports WHERE key = \(own) UNION SELECT user_id FROM sightings WHERE report_key = \(own)"
                )
                try db.run("UPDATE reports SET duplicate_of = \(key) WHERE duplicate_of = \(own)")
                try db.mark(other, as: .duplicate, duplicateOf: key, in: access, at: now)
            }
            if !others.isEmpty {
                try db.record(.reportMerged, in: access, at: now, report: id, details: [String(others.count)])
            }
            return try db.report(id, in: access)
        }
    }

    func duplicates(of id: Report.ID, in slug: String, as caller: Caller) async throws -> [Report] {
        try await store.read { db in
            let access = try db.project(slug, for: caller)
            let keys: SQL = "SELECT key FROM reports WHERE duplicate_of = \(try db.keyOfReadable(id, in: access))"
            return try db.reports(where: access.listedReports(among: keys), in: access, PageRequest()).features
        }
    }
}

extension Connection {
    /// When an open report goes, what others have reported too is still there. The oldest of theirs takes its place.
    func promoteDuplicate(of id: Report.ID, in access: ProjectAccess, at now: Timestamp) throws {
        let gone: SQL =
            "(SELECT key FROM reports WHERE project_key = \(access.key) AND id = \(id) AND \(access.project.openReports))"
        let heirs: [(key: Int64, id: Report.ID)] = try rows(
            "SELECT key, id FROM reports WHERE duplicate_of = \(gone) AND deleted_at IS NULL AND withheld IS NULL ORDER BY key LIMIT 1"
        ) { try ($0.next(), $0.next()) }
        guard let heir = heirs.first, let whole = try wholeProject(access.key)?.anonymous else { return }
        try run("UPDATE reports SET duplicate_of = \(heir.key) WHERE duplicate_of = \(gone) AND key <> \(heir.key)")
        try addSightings(of: heir.key, by: "SELECT user_id FROM sightings WHERE report_key = \(gone)")
        try mark(report(heir.id, in: whole), as: .open, in: whole, at: now)
    }
}
