import TrigpointAPI

/// A decision or a note that is valid in itself.
struct NewReview: Sendable {
    static let events: [Review.Action: Event.Action] = [
        .approve: .reportApproved, .reject: .reportRejected, .reopen: .reportReopened, .note: .reportNoted,
    ]

    let id: Review.ID
    let action: Review.Action
    let text: String
    let event: Event.Action
    /// What the report's status becomes. Nil for a note.
    let status: String?

    init(id: Review.ID?, action: Review.Action, text: String?, in project: Project) throws(Problem) {
        guard let event = Self.events[action] else {
            throw .invalid("action", "must be approve, reject, reopen or note")
        }
        (self.id, self.action, self.event) = (id ?? Review.ID(), action, event)
        status = project.settings.status(after: action)
        guard status != nil || action == .note else { throw .notReviewed }
        self.text = try (text ?? "").validText("text", maxLength: TextLimit.text)
        if self.text.isEmpty, action == .reject { throw .invalid("text", "must say why you reject") }
        if self.text.isEmpty, action == .note { throw .invalid("text", "must not be empty") }
    }
}

extension ProjectSettings {
    /// Nil where reports are not reviewed.
    var waitingStatus: String? { review == nil ? nil : statuses.first }

    func status(after action: Review.Action) -> String? {
        switch action {
        case .approve: review?.approved
        case .reject: review?.rejected
        case .reopen: waitingStatus
        default: nil
        }
    }
}

extension Problem {
    static let notReviewed = Problem(
        409, .notReviewed, "Not reviewed", "This project's reports are not reviewed, so none waits for a decision.")
}
