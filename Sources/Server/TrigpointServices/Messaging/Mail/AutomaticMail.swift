import TrigpointAPI
import TrigpointCommon

/// A mail that the server writes by itself, in the present language.
struct AutomaticMail: Sendable {
    let subject: String
    let text: String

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

    static func notification(_ item: InboxItem, project: String, origin: String) -> Self {
        let inbox = origin + Pages.inbox.filled()
        let digest = origin + Pages.digest.filled(with: Argument(.project, item.project))
        let advice =
            switch item.kind {
            case .alert: localized("An owner of the project has chosen you for these alerts.")
            case .digest: localized("Switch this digest off at \(digest)")
            default: localized("You asked for these mails. Switch them off in the app's settings, or at \(inbox)")
            }
        return Self(
            subject: "\(project): \(item.text)".asLine(maxLength: 150),
            text: "\(item.text)\n\n\(origin)\(item.url)\n\n\(advice)")
    }
}
