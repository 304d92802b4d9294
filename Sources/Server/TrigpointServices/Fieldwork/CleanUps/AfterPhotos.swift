import Database
import TrigpointAPI
import TrigpointCommon

/// "After" photos are a kind of report, so that they are signed, sent offline and kept like any other. Once they are
/// accepted, they are shown with the report that they close.
enum AfterPhotos {
    /// A condition on `reports`.
    static let areShown: SQL =
        "reports.kind = \(ReportKind.afterPhotos) AND reports.is_accepted = \(true) AND reports.deleted_at IS NULL"
}

extension Connection {
    var afterPhotos: AfterPhotoQueries { AfterPhotoQueries(db: self) }
}

/// The queries for "after" photos.
struct AfterPhotoQueries {
    let db: Connection

    /// As the public sees them.
    func list(ofReports keys: [ReportKey], in access: ProjectAccess) throws -> [ReportKey: [Photo]] {
        guard !keys.isEmpty else { return [:] }
        let links: [(key: ReportKey, subject: ReportKey, isSharp: Bool)] = try db.rows(
            """
            SELECT key, subject_key, COALESCE(\(access.isShownInFull), FALSE) FROM reports
            WHERE subject_key IS NOT NULL AND subject_key IN \(list: keys) AND \(AfterPhotos.areShown) ORDER BY key DESC
            """
        ) { try ($0.next(), $0.next(), $0.next()) }
        guard !links.isEmpty else { return [:] }
        let photos = try db.photos.list(ofReports: links.map(\.key), own: [], in: access)
        return links.reduce(into: [:]) { shown, link in
            let copies = photos[link.key]?.map(\.published) ?? []
            shown[link.subject, default: []] += link.isSharp ? copies : copies.map(PublicView(access: access).blurred)
        }
    }

    /// The key of a report to which the user may add "after" photos.
    func keyOfSubject(_ id: Report.ID, in access: ProjectAccess) throws -> ReportKey {
        try access.require(.contributor)
        let query: SQL =
            "SELECT key FROM reports WHERE project_key = \(access.key) AND id = \(id) AND kind = \(ReportKind.report)"
        guard let key: ReportKey = try db.value(query) else {
            throw Problem.invalid("after", "must be one of the project’s reports")
        }
        return key
    }

    /// Turns a report into the "after" photos of another. One that has "after" photos of its own stays a report.
    func link(afterPhotos key: ReportKey, to subject: ReportKey, in access: ProjectAccess, at now: Timestamp) throws {
        guard key != subject else { return }
        let hasNone: SQL = "NOT EXISTS (SELECT 1 FROM reports AS other WHERE other.subject_key = reports.key)"
        try db.reportWriter.update(key, [.afterPhotos(of: subject)], where: hasNone, in: access, at: now)
    }

    /// A crew's photos count only with the answer to their task, even if one of them is a reviewer, unless they insist.
    func closeAsReviewer(
        _ subject: Report.ID, withAfterPhotos key: ReportKey, insisting: Bool, in access: ProjectAccess,
        at now: Timestamp
    ) throws {
        let isCrew = try db.rounds.pendingStop(for: subject, in: access)?.task.assignee.id == access.user?.id
        guard access.grants(.reviewer), insisting || !isCrew else { return }
        try db.reportWriter.update(key, [.accepted(true)], in: access, at: now)
        try close(db.reports.record(subject, in: access), in: access, at: now)
    }

    func close(_ report: ReportRecord, in access: ProjectAccess, at now: Timestamp) throws {
        guard report.cleanedAt == nil, !access.project.settings.statuses(meaning: .cleaned).isEmpty else { return }
        try db.reports.setStatus(report, as: .cleaned, in: access, at: now)
    }
}
