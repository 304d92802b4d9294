import TrigpointAPI
import TrigpointCommon

/// Builds a notification's text, which is the same in the inbox, a push message and a mail.
struct NotificationWording {
    /// The detail of a reminder after the due date.
    static let overdue = "overdue"

    let kind: InboxItem.Kind
    let action: Event.Action
    let project: String
    let actor: String?
    /// A report's title or a task's name.
    let subject: String
    /// A comment, or the `detail` of a `NewNotification`.
    let detail: String

    var text: String {
        let who = actor ?? localized("Someone")
        let what = subject.isEmpty ? localized("a report") : subject.quoted
        let status = detail.replacing("_", with: " ").translatedWord
        return switch (kind, action) {
        case (.comment, _): localized("\(who) commented on \(what): \(detail.asLine(maxLength: 200).quoted)")
        case (.place, _): localized("New at \(detail): \(what)")
        case (.status, .updatePosted): localized("There is an update on \(what).")
        case (.routed, .reportAddedTo): localized("The reporter has added to \(routedReport).")
        case (.routed, _): localized("For your crew: \(routedReport).")
        case (.result, _): localized("Congratulations: \(what) has won place \(detail) in \(project).")
        case (.status, _): localized("\(who) marked \(what) as \(status).")
        case (.alert, _): localized("Alert: \(detail). See \(what) from \(who).")
        case (.digest, _): digest
        case (.moderation, _): localized("Something in \(project) is flagged or waits for a check.")
        case (.feedback, _): localized("\(project) has new feedback.")
        case (_, .reportHidden): localized("People have flagged \(what). It is hidden until a reviewer has seen it.")
        case (_, .reportPublished): localized("A reviewer has made \(what) public.")
        case (_, .reportRemoved) where !detail.isEmpty:
            localized("A reviewer has taken down \(what). The reason: \(detail.asLine(maxLength: 500))")
        case (_, .reportRemoved): localized("A reviewer has taken down \(what).")
        case (_, .reportApproved), (_, .taskAccepted):
            kind == .task ? localized("\(who) accepted \(what).") : localized("\(who) approved \(what).")
        case (_, .reportRejected), (_, .taskDeclined):
            kind == .task ? localized("\(who) declined \(what).") : localized("\(who) rejected \(what).")
        case (_, .reportNoted): localized("\(who) sent you a message about \(what).")
        case (_, .taskCreated), (_, .taskReassigned): localized("\(who) gave you the task \(what).")
        case (_, .taskReturned): localized("\(who) returned the task \(what).")
        case (_, .taskReopened): localized("\(who) will decide the task \(what) again.")
        case (_, .taskWithdrawn): localized("\(who) withdrew the task \(what).")
        case (_, .taskEdited): localized("\(who) changed the due date of the task \(what).")
        case (_, .taskReminded):
            detail == Self.overdue
                ? localized("The task \(what) is overdue.") : localized("The task \(what) still waits for your answer.")
        case (_, .taskProvided): localized("\(who) answered the task \(what).")
        default: localized("There is news of \(what).")
        }
    }

    /// Translates the stored detail of a routed report, such as `report 12, litter, North Ward`.
    private var routedReport: String {
        let parts = detail.split(separator: ", ", omittingEmptySubsequences: false).map { String($0) }
        let number = parts.first.flatMap { Int($0.trimmingPrefix("report ")) }
        let name = number.map { localized("report \($0)") } ?? localized("a report")
        return ([name] + parts.dropFirst().map(\.translatedWord)).joined(separator: ", ")
    }

    private var digest: String {
        let counts = detail.split(separator: " ").map { Int($0) ?? 0 }.map {
            $0 > Digests.maxCounted ? "\(Digests.maxCounted.grouped)+" : $0.grouped
        }
        let (arrived, waiting) = (counts.first ?? "", counts.last ?? "")
        return waiting == "0"
            ? localized("New reports in \(project) since yesterday: \(arrived).")
            : localized("New reports in \(project) since yesterday: \(arrived). Waiting for review: \(waiting).")
    }
}
