import Database
import TrigpointAPI
import TrigpointCommon

// With `own_reports_only`, a contributor sees only the names of the people who handle their reports and tasks.

extension ProjectRights {
    package var hidesOtherMembers: Bool { project.has(.ownReportsOnly) && role == .contributor }

    /// Whether the user may export the areas. With `own_reports_only`, contributors in a private project may not.
    package var canExportAreas: Bool { project.isPublic || !hidesOtherMembers }

    package func requireExportOfAreas() throws(Problem) {
        guard canExportAreas else { throw .forbidden("In this project, contributors cannot export the areas.") }
    }
}

extension ProjectAccess {
    private static let actionsThatShowActor: Set<Event.Action> = [
        .reportApproved, .reportRejected, .reportReopened, .reportNoted, .reportEdited, .reportAnnotated,
        .reportDeleted, .reportRestored, .commentAdded, .handedIn,
    ]

    /// Returns an expression for the real name in a row of `users`, under the alias `table`. Only members get it.
    func realName(in table: SQL = "users") -> SQL {
        grants(.viewer)
            ? "CASE WHEN \(pending.isRemainingPerson("\(table).id")) THEN \(table).real_name END" : "CAST(NULL AS TEXT)"
    }

    /// Returns an event of a report's history without the names that this user may not see.
    func hidingMembers(in event: Event) -> Event {
        guard hidesOtherMembers else { return event }
        var event = event
        if event.actor?.id != user?.id, !Self.actionsThatShowActor.contains(event.action) { event.actor = nil }
        if event.member?.id != user?.id { event.member = nil }
        return event
    }
}
