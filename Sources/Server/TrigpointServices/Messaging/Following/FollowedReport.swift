import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointCore

/// A report as the holder of a private link sees it.
package struct FollowedReport: Sendable {
    package let project: Project
    package let form: ReportForm
    package let report: Report
    /// The report that it was merged into, whose progress is now its own.
    package let original: Report?
    package let updates: [ReportUpdate]
    /// What reviewers have written to the reporter alone, oldest first.
    package let messages: [Review]
    package let isOwn, mayAdd, mayErase: Bool
    package let email: String?
    /// When the last update that was mailed had been posted. Nil until the address is confirmed.
    let toldAt: Timestamp?

    package var isEmailConfirmed: Bool { toldAt != nil }

    init?(by follower: Follower, _ db: Connection) throws {
        guard let (access, record) = try db.followers.subject(of: follower) else { return nil }
        (project, report) = (access.payload, try db.reports.find(record.id, in: access))
        form = try db.forms.form(describing: record, in: access)
        original = try report.duplicateOf.flatMap {
            try db.reports.list(where: access.listedReports(among: [$0]), in: access, PageRequest()).features.first
        }
        updates = try db.updates.list(of: record, in: access)
        isOwn = record.authorID == follower.user
        let reviews = isOwn ? try db.reviews.list(of: record.id, in: access, PageRequest()).items : []
        messages = reviews.filter { $0.action != .internalNote && $0.action != .reopen && !$0.text.isEmpty }.reversed()
        mayAdd = isOwn && record.deletedAt == nil && !access.isBlocked && !access.isLocked(record) && record.task == nil
        mayErase = isOwn && access.lets(access.user, erase: record)
        let found: [(String, Timestamp?)] = try db.rows("SELECT email, told_at FROM followers WHERE \(follower.rows)") {
            try ($0["email"], $0["told_at"])
        }
        (email, toldAt) = (found.first?.0, found.first?.1)
    }

    /// What the report is called in a heading or a mail's subject. It holds nothing that the reporter wrote.
    package var name: String { Self.name(forReference: report.reference) }

    static func name(forReference reference: Int?) -> String {
        reference.map { localized("Report \($0)") } ?? localized("Your report")
    }

    /// One or two sentences on where the report stands.
    package var progress: String {
        if report.deletedAt != nil { return localized("This report has been deleted.") }
        if report.withheld == .removed {
            return report.removalReason.map { localized("This report has been taken down. The reason: \($0)") }
                ?? localized("This report has been taken down.")
        }
        let stage =
            switch project.settings.meaning(of: (original ?? report).status) {
            case .cleaned: localized("It has been fixed. Thank you for reporting it.")
            case .scheduled: localized("A crew has been asked to deal with it.")
            case .rejected: localized("It has been closed, and will not be dealt with.")
            case .duplicate: localized("Someone had already reported this.")
            default: localized("It is open, and waits to be dealt with.")
            }
        return original == nil ? stage : localized("Someone had already reported this.") + " " + stage
    }

    /// Whether the reporter can say that it has not been fixed after all.
    package var mayReopen: Bool { mayAdd && isFixed && original == nil && report.withheld == nil }

    /// Tells one report from another, with nothing that the reporter typed.
    var summary: String {
        let kind = form.fields.first(where: \.kind.hasChoices).flatMap { field in
            report.fields[field.key]?.entries.first(where: field.choices.contains)
        }
        let day = project.zone.localTime(at: report.createdAt).date.description
        return [name, kind?.asLabel.translatedWord, report.address ?? report.ward, day].compactMap(\.self).joined(
            separator: ", ")
    }

    package var isFixed: Bool {
        report.deletedAt == nil && project.settings.meaning(of: (original ?? report).status) == .cleaned
    }
}
