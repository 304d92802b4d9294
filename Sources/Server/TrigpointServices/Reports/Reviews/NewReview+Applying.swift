import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

extension ReviewQueries {
    /// Reviews a report that the user of `access` may change. If it throws a `Problem`, it has written nothing.
    func apply(
        _ review: NewReview, with internalNote: NewReview?, to report: ReportRecord, seenAt version: Int?,
        in access: ProjectAccess, at now: Timestamp
    ) throws {
        if let stored = try self.find(review.id, of: report.id, in: access) {
            guard (stored.action, stored.text, stored.reviewer?.id) == (review.action, review.text, access.user?.id)
            else { throw Problem.reviewIDReused }
            if let internalNote, try self.find(internalNote.id, of: report.id, in: access) == nil {
                throw Problem.reviewIDReused
            }
            return
        }
        guard report.deletedAt == nil else { throw Problem.reportInBin }
        if let status = review.status {
            try access.project.requireAgreement(of: status, withTaskOf: report)
            try requireUnchanged(report, since: version, in: access)
            let settings = access.project.settings
            if report.status != settings.review?.rejected { try access.require(.reviewer) }
            guard review.action != .reopen || report.status != status else {
                throw Problem.editConflict("The report already waits for a decision.")
            }
        }
        try store(review, on: report, in: access, at: now)
        if let internalNote { try store(internalNote, on: report, in: access, at: now) }
    }

    /// Writes a review and the status that it gives. The caller has checked that the user may give it.
    func store(_ review: NewReview, on report: ReportRecord, in access: ProjectAccess, at now: Timestamp) throws {
        if let status = review.status {
            try db.reportWriter.revise(report, [.status(status)], in: access, at: now)
        }
        if try insert(review, of: report.id, in: access, at: now), let event = review.event {
            try db.events.emit(event, in: access, at: now, report: report.id, details: [review.id.description])
        }
    }

    /// Throws if the report has changed since the reviewer saw it. Without a version, it must still await a decision.
    private func requireUnchanged(_ report: ReportRecord, since version: Int?, in access: ProjectAccess) throws {
        if let version {
            guard version != report.version else { return }
            let missed = try lastChanges(to: report, count: report.version - max(version, 0), in: access)
            throw Problem.editConflict("\(missed) You had not seen that, so look again before you decide.")
        } else if report.status != access.project.settings.waitingStatus {
            throw Problem.editConflict(
                """
                \(try lastChanges(to: report, count: 1, in: access)) Its status is \(report.status). \
                To change that, send the version that you have seen.
                """)
        }
    }

    /// Describes the report's last few changes, and who made them, for a conflict message.
    private func lastChanges(to report: ReportRecord, count: Int, in access: ProjectAccess) throws -> String {
        let changes: [Event.Action] = [
            .reportApproved, .reportRejected, .reportReopened, .reportEdited, .reportDeleted, .reportRestored,
        ]
        let events = try db.rows(
            """
            SELECT action, occurred_at, users.id AS actor_id, users.name AS actor_name, details
            FROM events LEFT JOIN users ON users.id = actor_id
            WHERE project_key = \(access.key) AND report_id = \(report.id) AND action IN \(list: changes)
            ORDER BY key DESC LIMIT \(min(max(count, 1), 3))
            """
        ) { row in
            try Event(
                action: row["action"], at: row["occurred_at"], actor: row.person("actor_id", "actor_name"),
                reportID: report.id, member: nil, details: row.json("details"))
        }
        let sentences = events.reversed().map {
            $0.sentence(by: $0.actor?.name ?? "Someone", about: "this report")
                + " on \($0.at.readable(in: access.project))."
        }
        return sentences.joined(separator: " ").nonEmpty ?? "This report is at version \(report.version)."
    }
}

extension Problem {
    fileprivate static let reviewIDReused = Problem(
        409, .reviewIDReused, "Id already used",
        "Another decision or note was already sent under this id. Send this one again, under a new id.")
}
