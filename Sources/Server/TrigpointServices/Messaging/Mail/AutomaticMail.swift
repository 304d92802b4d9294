import TrigpointAPI
import TrigpointCommon

/// A mail that the server writes by itself, in the present language.
struct AutomaticMail: Sendable {
    let subject: String
    let text: String
    /// Who the mail says it is from.
    var sender = "Trigpoint"
    /// The address at which a mail program can unsubscribe with one click.
    var unsubscribeURL: String?

    static func passwordReset(for name: String, link: String) -> Self {
        let request = localized("Someone asked for a new password for your account, \(name). Choose one here:")
        let advice = localized(
            "The link works once, within a day. If you did not ask, ignore this mail: your password stays as it is.")
        return Self(
            subject: localized("Choose a new password for Trigpoint"), text: "\(request)\n\n\(link)\n\n\(advice)\n")
    }

    static func addressConfirmation(for name: String, link: String) -> Self {
        let request = localized(
            "The account \(name) would like its notifications sent to this address. If it is yours, confirm that here:")
        let advice = localized("The link works within a day. If you ignore this mail, no others will follow.")
        return Self(
            subject: localized("Confirm notifications from Trigpoint"), text: "\(request)\n\n\(link)\n\n\(advice)")
    }

    static func invitation(for name: String, to project: String, link: String) -> Self {
        let lines = [
            localized("Dear \(name),"), localized("You are invited to send your photos for \(project) with Trigpoint."),
            localized("Open this link on your phone, and choose a password:"), link,
            localized("The link is for you alone. Do not pass it on."),
        ]
        return Self(
            subject: localized("Your invitation to \(project)").asLine(maxLength: 150),
            text: lines.joined(separator: "\n\n"))
    }

    static func taskNews(
        _ news: [(item: InboxItem, task: FieldTask)], andMore unlisted: Int, project: String, link: String,
        isInvitee: Bool, origin: String
    ) -> Self {
        let paragraphs = news.map { item, task in
            let due = task.awaitsAnswer == true ? task.due.map { localized("Due: \($0.readable)") } : nil
            return [item.text, task.area.map { localized("Parcel: \($0.name)") }, due, task.reason?.quoted].compactMap(
                \.self
            ).joined(separator: "\n")
        }
        let count = news.count + unlisted
        let inbox = origin + Pages.inbox.filled()
        let ending =
            isInvitee
            ? [
                localized("Open this link on your phone, and choose a password:"), link,
                localized("The link is for you alone. Do not pass it on."),
            ]
            : [link, localized("Switch mails about your tasks off at \(inbox)")]
        let subject = count == 1 ? news[0].item.text : localized("News of \(count) of your tasks")
        return Self(
            subject: "\(project): \(subject)".asLine(maxLength: 150),
            text: (paragraphs + (unlisted > 0 ? [localized("And \(unlisted) more.")] : []) + ending).joined(
                separator: "\n\n"))
    }

    static func notification(_ item: InboxItem, project: String, origin: String) -> Self {
        let inbox = origin + Pages.inbox.filled()
        let digest = origin + Pages.digest.filled(with: Argument(.project, item.project))
        let advice =
            switch item.kind {
            case .alert: localized("An owner of the project has chosen you for these alerts.")
            case .routed: localized("You get this because the report is one of yours to deal with.")
            case .digest: localized("Switch this digest off at \(digest)")
            default: localized("You asked for these mails. Switch them off in the app's settings, or at \(inbox)")
            }
        return Self(
            subject: "\(project): \(item.text)".asLine(maxLength: 150),
            text: "\(item.text)\n\n\(origin)\(item.url)\n\n\(advice)")
    }
}
