import TrigpointAPI
import TrigpointCommon

/// A confirmation shown on the page after a form. The URL selects one of these texts and cannot supply its own.
enum Notice: String, ParameterValue {
    case saved, binned, restored, flagged, sent, erased, retried, released, revoked, moved, reminded, invited
    case reported, added
    case reportedWithoutMail = "reported-without-mail"
    case reportErased = "report-erased"
    case allBinned = "all-binned"
    case partlyErased = "partly-erased"
    case samplesFailed = "samples-failed"
    case samplesRemoved = "samples-removed"
    case projectDeleted = "project-deleted"
    case passwordChanged = "password-changed"

    static let expectation = "a known notice"

    init?(_ text: String) { self.init(rawValue: text) }
    var description: String { rawValue }

    var text: String {
        switch self {
        // The page itself says thank you.
        case .reported: ""
        case .reportedWithoutMail:
            localized("That address has had too many mails from us today. Please add it again tomorrow.")
        case .added: localized("Thank you. We have added that to your report.")
        case .reportErased: localized("Your report has been erased.")
        case .saved: localized("Saved.")
        case .flagged: localized("Thank you. The reviewers have been told.")
        case .sent: localized("Thank you. Your message has gone to the owners.")
        case .binned: localized("The report has been moved to the bin. You can restore it there.")
        case .erased: localized("Erased for good.")
        case .partlyErased: localized("Erased for good. What is left was sent for a task, or is someone else's.")
        case .samplesFailed:
            localized("Your account is ready, but not all samples could be added. Add them again to see why.")
        case .samplesRemoved: localized("The samples have been removed.")
        case .projectDeleted: localized("The project has been deleted. You can restore it below.")
        case .released: localized("Released to the public.")
        case .revoked: localized("The link no longer works.")
        case .reminded: localized("The reminders are in their inboxes, and are mailed to those who get e-mail.")
        case .invited: localized("The invitation is on its way.")
        case .moved: localized("Moved.")
        case .allBinned: localized("Moved to the bin. You can restore them there.")
        case .retried: localized("It will be tried again now.")
        case .restored: localized("The report has been restored.")
        case .passwordChanged: localized("Your password has been changed, and your other sign-ins have ended.")
        }
    }
}

extension Parameter<Notice> {
    static let notice = Self("done", "What the form before this page did.")
}
