import TrigpointAPI

/// The one sentence that the inbox, a push and a mail all show.
struct NotificationWording {
    let kind: InboxItem.Kind
    let action: Event.Action
    let project: String
    let actor: String?
    /// A report's title or a task's name.
    let subject: String
    /// A comment, a status or a place's name.
    let detail: String

    var text: String {
        let who = actor ?? say("Someone")
        let what = subject.isEmpty ? say("a report") : subject.quoted
        let status = detail.replacing("_", with: " ").translatedWord
        return switch (kind, action) {
        case (.comment, _): say("\(who) commented on \(what): \(detail.asLine(maxLength: 200).quoted)")
        case (.place, _): say("New at \(detail): \(what)")
        case (.status, _): say("\(who) marked \(what) as \(status).")
        case (.moderation, _): say("Something in \(project) is flagged or waits for a check.")
        case (.feedback, _): say("\(project) has new feedback.")
        case (_, .reportHidden): say("People have flagged \(what). It is hidden until a reviewer has seen it.")
        case (_, .reportPublished): say("A reviewer has made \(what) public.")
        case (_, .reportRemoved): say("A reviewer has removed \(what).")
        case (_, .reportApproved), (_, .taskAccepted):
            kind == .task ? say("\(who) accepted \(what).") : say("\(who) approved \(what).")
        case (_, .reportRejected), (_, .taskDeclined):
            kind == .task ? say("\(who) declined \(what).") : say("\(who) rejected \(what).")
        case (_, .reportNoted): say("\(who) sent you a message about \(what).")
        case (_, .taskCreated), (_, .taskReassigned): say("\(who) gave you the task \(what).")
        case (_, .taskReturned): say("\(who) returned the task \(what).")
        case (_, .taskWithdrawn): say("\(who) withdrew the task \(what).")
        case (_, .taskProvided): say("\(who) answered the task \(what).")
        default: say("There is news of \(what).")
        }
    }
}
