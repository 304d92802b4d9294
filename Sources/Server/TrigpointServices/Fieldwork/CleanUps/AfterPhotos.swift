import Database
import TrigpointAPI
import TrigpointCommon

/// "After" photos show that a report has been cleaned up. They are stored as a kind of report, so that signing, offline
/// upload and storage work as usual. Once accepted, they are shown with the report that they close.
enum AfterPhotos {
    /// A condition on `reports` that matches "after" photos that are accepted and not deleted.
    static let areShown: SQL =
        "reports.kind = \(ReportKind.afterPhotos) AND reports.is_accepted = \(true) AND reports.deleted_at IS NULL"
}

extension Connection {
    var afterPhotos: AfterPhotoQueries { AfterPhotoQueries(db: self) }
}

/// The queries for "after" photos.
struct AfterPhotoQueries {
    let db: Connection

    /// Returns the public copies of each report's "after" photos, blurred if they await release for this user.
    func list(ofReports keys: [ReportKey], in access: ProjectAccess) throws -> [ReportKey: [Photo]] {
        guard !keys.isEmpty else { return [:] }
        let links: [(key: ReportKey, subject: ReportKey, isShownInFull: Bool)] = try db.rows(
            """
            SELECT key, subject_key, COALESCE(\(access.isShownInFull), FALSE) AS is_shown_in_full FROM reports
            WHERE subject_key IS NOT NULL AND subject_key IN \(list: keys) AND \(AfterPhotos.areShown)
                AND \(access.remainingReports) ORDER BY key DESC
            """
        ) { try ($0["key"], $0["subject_key"], $0["is_shown_in_full"]) }
        guard !links.isEmpty else { return [:] }
        let photos = try db.photos.list(ofReports: links.map(\.key), own: [], in: access)
        return links.reduce(into: [:]) { shown, link in
            shown[link.subject, default: []] += (photos[link.key] ?? []).map {
                access.grants(.viewer)
                    ? $0.published : PublicView(access: access).photo($0, isReleased: link.isShownInFull)
            }
        }
    }

    /// Returns the key of the report that "after" photos are for. Throws unless the user may add them to it.
    func keyOfSubject(_ id: Report.ID, in access: ProjectAccess) throws -> ReportKey {
        try access.require(.contributor)
        let query: SQL =
            "SELECT key FROM reports WHERE project_key = \(access.key) AND id = \(id) AND kind = \(ReportKind.report)"
        guard let key: ReportKey = try db.value(query) else {
            throw Problem.invalid("after", "must be one of the project’s reports")
        }
        return key
    }

    /// Turns a report into the "after" photos of another. Does nothing if it has "after" photos of its own.
    func link(afterPhotos key: ReportKey, to subject: ReportKey, in access: ProjectAccess, at now: Timestamp) throws {
        guard key != subject else { return }
        let hasNoAfterPhotos: SQL = "NOT EXISTS (SELECT 1 FROM reports AS other WHERE other.subject_key = reports.key)"
        try db.reportWriter.update(key, [.afterPhotos(of: subject)], where: hasNoAfterPhotos, in: access, at: now)
    }

    /// If the user is a reviewer, accepts their "after" photos and marks the report as cleaned. A reviewer who is
    /// assigned the report's stop in a round must answer that task instead, unless `insisting` is true.
    func closeAsReviewer(
        _ subject: Report.ID, withAfterPhotos key: ReportKey, insisting: Bool, in access: ProjectAccess,
        at now: Timestamp
    ) throws {
        let isCrew = try db.rounds.pendingStop(for: subject, in: access)?.task.assignee.id == access.user?.id
        guard access.grants(.reviewer), insisting || !isCrew else { return }
        try db.reportWriter.update(key, [.accepted(true)], in: access, at: now)
        try close(db.reports.record(subject, in: access), in: access, at: now)
    }

    /// Marks the report as cleaned, unless it already is or the project has no such status.
    func close(_ report: ReportRecord, in access: ProjectAccess, at now: Timestamp) throws {
        guard report.cleanedAt == nil, !access.project.settings.statuses(meaning: .cleaned).isEmpty else { return }
        try db.reports.setStatus(report, as: .cleaned, in: access, at: now)
    }
}
