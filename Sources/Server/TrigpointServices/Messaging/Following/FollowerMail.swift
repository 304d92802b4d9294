import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

struct AskToConfirmFollowing: Job {
    static let kind = "ask_to_confirm_following"
    static let maxAttempts = 6

    let follower: Follower
}

/// Mails a follower where their report stands, with the updates that they have not had yet.
struct MailFollower: Job {
    static let kind = "mail_follower"

    let follower: Follower
}

extension NotificationMailer {
    func perform(_ job: AskToConfirmFollowing, _ attempt: JobAttempt) async throws {
        let letter = try await letter(to: job.follower, isConfirmed: false) { followed, db in
            let link = origin + (try db.followers.makeLink(.confirm, for: job.follower))
            let lines = [
                localized("Someone asked for news of a report to \(followed.project.name) at this address."),
                localized("If that was you, confirm it here:"), link,
                localized("If you ignore this mail, no others will follow."),
            ]
            return AutomaticMail(
                subject: localized("\(followed.name): confirm your address"), text: lines.joined(separator: "\n\n"))
        }
        try await send(letter, in: attempt)
    }

    func perform(_ job: MailFollower, _ attempt: JobAttempt) async throws {
        let letter = try await letter(to: job.follower, isConfirmed: true) { followed, db in
            let link = origin + (try db.followers.makeLink(.mail, for: job.follower))
            let leave = origin + (try db.followers.makeLink(.unsubscribe, for: job.follower))
            let lines =
                [
                    [followed.name, followed.report.address].compactMap(\.self).joined(separator: ", "),
                    followed.progress,
                ]
                + followed.unsentUpdates.map(\.text) + [
                    localized("See your report with this private link:") + "\n" + link,
                    localized("Stop these mails:") + "\n" + leave,
                ]
            return AutomaticMail(
                subject: followed.isFixed
                    ? localized("\(followed.name): fixed") : localized("\(followed.name): an update"),
                text: lines.joined(separator: "\n\n"), unsubscribeURL: leave)
        }
        try await send(letter, in: attempt)
        guard let last = letter?.followed.unsentUpdates.last else { return }
        try await store.write { db, _ in
            try db.run(
                "UPDATE followers SET told_at = \(last.createdAt) WHERE \(job.follower.rows) AND told_at IS NOT NULL")
        }
    }

    private typealias Letter = (mail: AutomaticMail, followed: FollowedReport)

    /// Writes a mail in the follower's language. Returns nil if they have left, or can no longer see the report.
    private func letter(
        to follower: Follower, isConfirmed: Bool,
        write: @escaping @Sendable (FollowedReport, Connection) throws -> AutomaticMail
    ) async throws -> Letter? {
        try await store.write { db, _ in
            let code: String? = try db.value("SELECT language FROM followers WHERE \(follower.rows)")
            if isConfirmed { try db.run("UPDATE followers SET awaits_mail = NULL WHERE \(follower.rows)") }
            guard let code, let followed = try FollowedReport(by: follower, db),
                followed.isEmailConfirmed == isConfirmed
            else { return nil }
            var mail = try Language.$current.withValue(Language(rawValue: code) ?? .english) { try write(followed, db) }
            mail.sender = followed.project.organisation
            return (mail, followed)
        }
    }

    private func send(_ letter: Letter?, in attempt: JobAttempt) async throws {
        guard let (mail, followed) = letter, let address = followed.email else { return }
        try await relay.sendAutomatic(
            mail, to: address, called: "a follower of \(followed.report.id)", at: store.clock(), in: attempt, log: log)
    }
}

extension FollowedReport {
    fileprivate var unsentUpdates: [ReportUpdate] {
        updates.filter { update in update.isPublic && toldAt.map { update.createdAt > $0 } == true }
    }
}

extension Project {
    /// The name that the public knows the project's organisation by.
    package var organisation: String { letterhead?.firm.nonEmpty ?? name }
}
