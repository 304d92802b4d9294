import Database
import TrigpointAPI

/// "After" photos arrive as a report, so that they are signed, sent offline and kept like any other. That report is
/// withheld from lists and maps, and once it `is_cleared` its photos are shown with the one that it closes.
enum AfterPhotos {
    /// A condition on `reports`.
    static let areShown: SQL =
        "reports.withheld = \(Withholding.after) AND reports.is_cleared = \(true) AND reports.deleted_at IS NULL"
}

extension Connection {
    /// As the public sees them.
    func afterPhotos(ofReports keys: [Int64], in access: ProjectAccess) throws -> [Int64: [Photo]] {
        guard !keys.isEmpty else { return [:] }
        let links: [(key: Int64, subject: Int64, isSharp: Bool)] = try rows(
            """
            SELECT key, subject_key, COALESCE(\(access.isShownInFull), FALSE) FROM reports
            WHERE subject_key IS NOT NULL AND subject_key IN \(list: keys) AND \(AfterPhotos.areShown) ORDER BY key DESC
            """
        ) { try ($0.next(), $0.next(), $0.next()) }
        guard !links.isEmpty else { return [:] }
        let photos = try photos(ofReports: links.map(\.key), own: [], in: access)
        return links.reduce(into: [:]) { shown, link in
            let copies = photos[link.key]?.map(\.published) ?? []
            shown[link.subject, default: []] += link.isSharp ? copies : copies.map(PublicView(access: access).blurred)
        }
    }

    func allow(afterPhotosOf subject: Report.ID, in access: ProjectAccess) throws {
        try access.require(.contributor)
        let found: SQL =
            "SELECT 1 FROM reports WHERE project_key = \(access.key) AND id = \(subject) AND subject_key IS NULL"
        guard try exists(found) else {
            throw Problem.invalid("after", "must be one of the project’s reports")
        }
    }

    /// A report that has "after" photos of its own stays a report.
    func link(afterPhotos id: Report.ID, to subject: Report.ID, in access: ProjectAccess) throws {
        try run(
            """
            UPDATE reports SET withheld = \(Withholding.after), is_cleared = \(false), duplicate_of = NULL,
                status = COALESCE(\(access.project.settings.statuses(meaning: .cleaned).first), status),
                subject_key = (SELECT key FROM reports WHERE project_key = \(access.key) AND id = \(subject))
            WHERE project_key = \(access.key) AND id = \(id) AND id <> \(subject)
                AND NOT EXISTS (SELECT 1 FROM reports AS other WHERE other.subject_key = reports.key)
            """)
        try remap(report: id, in: access)
    }

    /// A crew's photos count only with the answer to their task, even if one of them is a reviewer, unless they insist.
    func closeAsReviewer(
        _ subject: Report.ID, withAfterPhotos id: Report.ID, insisting: Bool, in access: ProjectAccess,
        at now: Timestamp
    ) throws {
        let isCrew = try pendingStop(for: subject, in: access)?.task.assignee.id == access.user?.id
        guard access.project.grants(.reviewer), insisting || !isCrew else { return }
        try run("UPDATE reports SET is_cleared = \(true) WHERE project_key = \(access.key) AND id = \(id)")
        try close(report(subject, in: access), in: access, at: now)
    }

    func close(_ report: Report, in access: ProjectAccess, at now: Timestamp) throws {
        guard report.cleanedAt == nil, !access.project.settings.statuses(meaning: .cleaned).isEmpty else {
            return try remap(report: report.id, in: access)
        }
        try mark(report, as: .cleaned, in: access, at: now)
    }
}
