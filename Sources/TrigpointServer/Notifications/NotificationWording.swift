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
        let who = actor ?? "Someone"
        let what = subject.isEmpty ? "a report" : subject.quoted
        return switch (kind, action) {
        case (.comment, _): "\(who) commented on \(what): \(detail.asLine(maxLength: 200).quoted)"
        case (.place, _): "New at \(detail): \(what)"
        case (.status, _): "\(who) marked \(what) as \(detail.replacing("_", with: " "))."
        case (.moderation, _): "Something in \(project) is flagged or waits for approval."
        case (.feedback, _): "\(project) has new feedback."
        case (_, .reportHidden): "People have flagged \(what). It is hidden until a reviewer has seen it."
        case (_, .reportPublished): "A reviewer has made \(what) public."
        case (_, .reportRemoved): "A reviewer has removed \(what)."
        case (_, .reportApproved), (_, .taskAccepted): "\(who) \(kind == .task ? "accepted" : "approved") \(what)."
        case (_, .reportRejected), (_, .taskDeclined): "\(who) \(kind == .task ? "declined" : "rejected") \(what)."
        case (_, .reportNoted): "\(who) left a note on \(what)."
        case (_, .taskCreated), (_, .taskReassigned): "\(who) gave you the task \(what)."
        case (_, .taskReturned): "\(who) returned the task \(what)."
        case (_, .taskWithdrawn): "\(who) withdrew the task \(what)."
        case (_, .taskProvided): "\(who) answered the task \(what)."
        default: "There is news of \(what)."
        }
    }
}
