import TrigpointAPI
import TrigpointCommon

/// A validated decision, message or internal note.
struct NewReview: Sendable {
    /// The event for each action. An internal note has none, so it cannot reach the history, notifications, webhooks or
    /// the change feed.
    static let events: [Review.Action: Event.Action] = [
        .approve: .reportApproved, .reject: .reportRejected, .reopen: .reportReopened, .note: .reportNoted,
    ]

    let id: Review.ID
    let action: Review.Action
    let text: String
    /// The report's new status. Nil for a message or a note.
    let status: String?

    var event: Event.Action? { Self.events[action] }

    init(id: Review.ID?, action: Review.Action, text: String?, in project: some ProjectDetails) throws(Problem) {
        guard Self.events[action] != nil || action == .internalNote else {
            throw .invalid("action", "must be approve, reject, reopen, note or internal_note")
        }
        (self.id, self.action) = (id ?? Review.ID(), action)
        status = project.settings.status(after: action)
        let isOnlyText = action == .note || action == .internalNote
        guard status != nil || isOnlyText else { throw .notReviewed }
        self.text = try (text ?? "").validText("text", maxLength: TextLimit.text)
        if self.text.isEmpty, action == .reject { throw .invalid("text", "must say why you reject") }
        if self.text.isEmpty, isOnlyText { throw .invalid("text", "must not be empty") }
    }

    /// Returns the internal note that is sent together with this review, or nil if its text is empty.
    func internalNote(_ text: String?, in access: ProjectAccess) throws(Problem) -> NewReview? {
        let text = try (text ?? "").validText("internal_note", maxLength: TextLimit.text)
        guard !text.isEmpty else { return nil }
        try access.require(.reviewer)
        // A derived id makes a repeated request store the note only once.
        return try NewReview(
            id: Review.ID(derivedFrom: [id.description, text]), action: .internalNote, text: text, in: access.project)
    }
}

extension ProjectSettings {
    /// The status of reports that await a decision, or nil if the project does not review reports.
    package var waitingStatus: String? { review == nil ? nil : statuses.first }

    package func status(after action: Review.Action) -> String? {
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
