import TrigpointAPI
import TrigpointCommon

// With `own_reports_only`, a contributor learns only the names of those who deal with their own reports and tasks.

extension ProjectRights {
    package var hidesOtherMembers: Bool { project.has(.ownReportsOnly) && role == .contributor }

    /// Such a contributor sees the areas of their own tasks, but cannot download them as a layer.
    package var letsExportAreas: Bool { project.isPublic || !hidesOtherMembers }

    package func requireExportOfAreas() throws(Problem) {
        guard letsExportAreas else { throw .forbidden("In this project, contributors cannot export the areas.") }
    }
}

extension ProjectAccess {
    private static let dealingsWithAuthor: Set<Event.Action> = [
        .reportApproved, .reportRejected, .reportReopened, .reportNoted, .reportEdited, .reportAnnotated,
        .reportDeleted, .reportRestored, .commentAdded,
    ]

    /// An event of a report's history, without the names that this user may not learn.
    func hidingMembers(in event: Event) -> Event {
        guard hidesOtherMembers else { return event }
        var event = event
        if event.actor?.id != user?.id, !Self.dealingsWithAuthor.contains(event.action) { event.actor = nil }
        if event.member?.id != user?.id { event.member = nil }
        return event
    }
}
