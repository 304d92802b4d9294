/// One entry in a project's append-only history.
public struct Event: Codable, Hashable, Sendable {
    public typealias Action = Keyword<Event>

    public var action: Action
    public var at: Timestamp
    @Nullable public var actor: Person?
    @Nullable public var reportID: Report.ID?
    @Nullable public var task: TaskSummary?
    /// The person whose membership, device or task the event concerns.
    @Nullable public var member: Person?
    /// The names of what was changed, the role that was given, or the id of a device, a review or an annotated photo.
    public var details: [String]
    /// For an edit, the old and new values. Those of private fields are only for reviewers, owners and the author.
    public var changes: [ChangedValue]?

    package init(
        action: Action, at: Timestamp, actor: Person?, reportID: Report.ID?, member: Person?, details: [String],
        task: TaskSummary? = nil
    ) {
        self.action = action
        self.at = at
        self.actor = actor
        self.reportID = reportID
        self.task = task
        self.member = member
        self.details = details
    }

    private enum CodingKeys: String, CodingKey {
        case action, at, actor, task, member, details, changes
        case reportID = "report_id"
    }
}

public struct ChangedValue: Codable, Hashable, Sendable {
    /// The key in the edit, such as `title`. A nested key follows a dot: `fields.job_number`.
    public var name: String
    @Nullable public var old: FieldValue?
    @Nullable public var new: FieldValue?

    package init(name: String, old: FieldValue?, new: FieldValue?) {
        self.name = name
        self.old = old
        self.new = new
    }
}

extension Event.Action {
    public static let projectCreated: Self = "project.created"
    public static let projectEdited: Self = "project.edited"
    public static let projectDeleted: Self = "project.deleted"
    public static let projectRestored: Self = "project.restored"
    public static let personErased: Self = "person.erased"
    public static let memberAdded: Self = "member.added"
    public static let memberChanged: Self = "member.changed"
    public static let memberRemoved: Self = "member.removed"
    public static let invitationCreated: Self = "invitation.created"
    public static let invitationRevoked: Self = "invitation.revoked"
    public static let invitationAccepted: Self = "invitation.accepted"
    public static let deviceEnrolled: Self = "device.enrolled"
    public static let deviceRevoked: Self = "device.revoked"
    public static let reportCreated: Self = "report.created"
    public static let reportEdited: Self = "report.edited"
    public static let reportDeleted: Self = "report.deleted"
    public static let reportRestored: Self = "report.restored"
    public static let reportErased: Self = "report.erased"
    public static let quotaChanged: Self = "quota.changed"
    public static let reportApproved: Self = "report.approved"
    public static let reportRejected: Self = "report.rejected"
    public static let reportReopened: Self = "report.reopened"
    public static let reportNoted: Self = "report.noted"
    public static let reportAnnotated: Self = "report.annotated"
}
