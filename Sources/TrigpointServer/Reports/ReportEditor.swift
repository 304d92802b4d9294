import Database
import TrigpointAPI

/// Correcting, deleting and restoring reports. Photos and their capture records are never touched.
struct ReportEditor: Sendable {
    let store: Store
    let towns: Gazetteer

    /// The report, if the caller may change it.
    func editable(_ id: Report.ID, in slug: String, as caller: Caller) async throws -> (Project, Report) {
        let (access, report) = try await store.read { try $0.changeableReport(id, in: slug, for: caller) }
        return (access.project, report)
    }

    func edit(_ id: Report.ID, in slug: String, _ edit: ReportEdit, as caller: Caller) async throws -> Report {
        try await change(id, in: slug, as: caller) { db, access, report, now in
            try db.apply(edit, to: report, in: access, towns: towns, at: now)
        }
    }

    func delete(_ id: Report.ID, in slug: String, as caller: Caller) async throws {
        _ = try await change(id, in: slug, as: caller) { db, access, report, now in
            guard report.deletedAt == nil else { return }
            guard access.project.lets(delete: report) else { throw Problem.sentForTask }
            try db.advance(report, in: access, at: now, setting: "deleted_at = \(now), deleted_by = \(access.user?.id)")
            try db.record(.reportDeleted, in: access, at: now, report: id)
        }
    }

    func restore(_ id: Report.ID, in slug: String, as caller: Caller) async throws -> Report {
        try await change(id, in: slug, as: caller) { db, access, report, now in
            guard report.deletedAt != nil else { return }
            let deleter: User.ID? = try db.value(
                "SELECT deleted_by FROM reports WHERE project_key = \(access.key) AND id = \(id)")
            guard deleter == access.user?.id || access.project.grants(.reviewer) else {
                throw Problem.forbidden("A reviewer deleted this report, so only a reviewer can restore it.")
            }
            try db.advance(report, in: access, at: now, setting: "deleted_at = NULL, deleted_by = NULL")
            try db.record(.reportRestored, in: access, at: now, report: id)
        }
    }

    /// Runs `body` if the caller may change the report, and returns the report as it then is.
    private func change(
        _ id: Report.ID, in slug: String, as caller: Caller,
        _ body: @escaping @Sendable (Connection, ProjectAccess, Report, Timestamp) throws -> Void
    ) async throws -> Report {
        try await store.write { db, now in
            let (access, report) = try db.changeableReport(id, in: slug, for: caller)
            try body(db, access, report, now)
            return try db.report(id, in: access)
        }
    }
}

extension Connection {
    /// - Parameter evenIfLocked: For a note, which leaves the record as it is.
    func changeableReport(
        _ id: Report.ID, in slug: String, for caller: Caller, evenIfLocked: Bool = false
    ) throws -> (ProjectAccess, Report) {
        let access = try project(slug, forAuthor: caller)
        let report = try report(id, in: access)
        guard access.project.lets(caller.user, change: report) else {
            throw Problem.forbidden("Only its author and the project's reviewers can change a report.")
        }
        guard !access.project.holds(report) else { throw Problem.withReviewers }
        guard evenIfLocked || !access.project.locks(report) else { throw Problem.locked }
        return (access, report)
    }

    /// Moves a report to its next version, unless someone else has done so since it was read.
    func advance(_ report: Report, in access: ProjectAccess, at now: Timestamp, setting columns: SQL) throws {
        let updated = try run(
            """
            UPDATE reports SET \(columns), version = version + 1, updated_at = \(now)
            WHERE project_key = \(access.key) AND id = \(report.id) AND version = \(report.version)
            """)
        guard updated == 1 else { throw Problem.changedMeanwhile }
    }
}

extension Problem {
    static let reportInBin = editConflict("The report is in the bin. Restore it first.")
    static let changedMeanwhile = editConflict(
        "Someone else changed this report meanwhile. Look at it again, then repeat your edit.")
}
