import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Edits, deletes and restores reports. It never changes photos or their capture records.
package struct ReportEditor: Sendable {
    let store: Store
    let towns: Gazetteer

    /// Returns the report and its project. Throws unless the caller may change the report.
    package func editable(_ id: Report.ID, in slug: String, as caller: Caller) async throws -> (Project, Report) {
        try await store.read { db in
            let access = try db.reports.findEditable(id, in: slug, for: caller).0
            try access.requireOpenEntries(at: store.clock())
            return (access.payload, try db.reports.find(id, in: access))
        }
    }

    package func edit(_ id: Report.ID, in slug: String, _ edit: ReportEdit, as caller: Caller) async throws -> Report {
        try await change(id, in: slug, as: caller) { db, access, report, now in
            try db.reports.apply(edit, to: report, in: access, towns: towns, at: now)
        }
    }

    package func delete(_ id: Report.ID, in slug: String, as caller: Caller) async throws {
        _ = try await change(id, in: slug, as: caller) { db, access, report, now in
            try db.reports.moveToBin(report, in: access, at: now)
        }
    }

    /// Deletes all of the reports, or none.
    package func delete(_ ids: [Report.ID], in slug: String, as caller: Caller) async throws {
        try await store.write { db, now in
            _ = try db.projects.find(slug, forAuthor: caller)
            for id in try ReportSelection(validating: ids, as: "ids").ids {
                let (access, report) = try db.reports.findEditable(id, in: slug, for: caller)
                try db.reports.moveToBin(report, in: access, at: now)
            }
        }
    }

    package func restore(_ id: Report.ID, in slug: String, as caller: Caller) async throws -> Report {
        try await change(id, in: slug, as: caller) { db, access, report, now in
            guard report.deletedAt != nil else { return }
            guard report.deletedBy == access.user?.id || access.grants(.reviewer) else {
                throw Problem.forbidden("A reviewer deleted this report, so only a reviewer can restore it.")
            }
            if access.project.has(.feed), let author = report.authorID, report.deletedBy == author,
                access.user?.id != author
            {
                throw Problem.forbidden("Its author took this post back, so only they can restore it.")
            }
            if !access.grants(.reviewer) { try access.requireOpenEntries(at: now) }
            try db.reportWriter.revise(report, [.restored], in: access, at: now)
            try db.entrants.requireWithinLimit(in: access)
            try db.events.emit(.reportRestored, in: access, at: now, report: id)
        }
    }

    /// Runs `body` if the caller may change the report, and returns the updated report.
    private func change(
        _ id: Report.ID, in slug: String, as caller: Caller,
        _ body: @escaping @Sendable (Connection, ProjectAccess, ReportRecord, Timestamp) throws -> Void
    ) async throws -> Report {
        try await store.write { db, now in
            let (access, report) = try db.reports.findEditable(id, in: slug, for: caller)
            try body(db, access, report, now)
            return try db.reports.find(id, in: access)
        }
    }
}

extension ReportSelection {
    init(validating ids: [Report.ID], as field: String) throws(Problem) {
        guard let selection = Self(ids) else { throw .invalid(field, "must name from 1 to \(Self.maxCount) reports") }
        self = selection
    }
}

extension ReportQueries {
    func moveToBin(_ report: ReportRecord, in access: ProjectAccess, at now: Timestamp) throws {
        guard report.deletedAt == nil else { return }
        guard access.lets(delete: report) else { throw Problem.sentForTask }
        try db.reportWriter.revise(report, [.binned], in: access, at: now)
        try db.events.emit(.reportDeleted, in: access, at: now, report: report.id)
    }

    /// Returns a report's record with the caller's access. Throws unless the caller may change the report.
    ///
    /// - Parameter evenIfLocked: Allows a locked report. Use it for a note, which does not change the report.
    func findEditable(
        _ id: Report.ID, in slug: String, for caller: Caller, evenIfLocked: Bool = false
    ) throws -> (ProjectAccess, ReportRecord) {
        let access = try db.projects.find(slug, forAuthor: caller)
        return (access, try editable(id, in: access, evenIfLocked: evenIfLocked))
    }

    func editable(_ id: Report.ID, in access: ProjectAccess, evenIfLocked: Bool = false) throws -> ReportRecord {
        let report = try record(id, in: access)
        guard access.lets(access.user, change: report) else {
            throw Problem.forbidden("Only its author and the project's reviewers can change a report.")
        }
        guard !access.isHeldByTask(report) else { throw Problem.reportHeldByTask }
        guard evenIfLocked || !access.isLocked(report) else { throw Problem.locked }
        return report
    }

}

extension Problem {
    static let reportInBin = editConflict("The report is in the bin. Restore it first.")
    static let reportVersionConflict = editConflict(
        "Someone else changed this report meanwhile. Look at it again, then repeat your edit.")
}
