import TrigpointAPI
import TrigpointCommon

extension Event {
    /// The words between the actor's name and the report, if any, in a line of the history.
    package var phrase: String {
        let member = member?.shownName ?? "someone"
        let names = [
            "is_public": "audience", "capture": "capture rules", "shrink_to_px": "photo size", "due": "due date",
            "community": "rules for the public", "site": "public site", "targets": "target times",
        ]
        let details = details.map { names[$0] ?? $0.replacing("_", with: " ") }.joined(separator: ", ")
        let isOwnMembership = self.member?.id == actor?.id
        return switch action {
        case .projectCreated: "created the project"
        case .projectEdited: "changed the project's \(details)"
        case .projectDeleted: "deleted the project"
        case .projectRestored: "restored the project"
        case .personErased: "erased all that \(member) had sent"
        case .memberAdded: isOwnMembership ? "joined as \(details)" : "added \(member) as \(details)"
        case .memberChanged: "changed the role of \(member) to \(details)"
        case .memberRemoved: isOwnMembership ? "left the project" : "removed \(member)"
        case .invitationCreated: "made an invitation for the role of \(details)"
        case .invitationRevoked: "withdrew an invitation"
        case .invitationAccepted: "accepted their invitation"
        case .deviceEnrolled: "enrolled a device"
        case .deviceRevoked: "revoked a device of \(member)"
        case .passCreated: "made a pass for \(member)"
        case .passRevoked: "revoked a pass of \(member)"
        case .reportCreated: "added"
        case .reportEdited: "changed the \(details) of"
        case .reportDeleted: "deleted"
        case .reportRestored: "restored"
        case .reportErased: "erased"
        case .quotaChanged: "changed the project's storage quota"
        case .reportApproved: "approved"
        case .reportRejected: "rejected"
        case .reportReopened: "reopened"
        case .reportNoted: "sent the author a message about"
        case .reportAnnotated: "annotated a photo of"
        case .voiceNoteAdded: "added a voice note to"
        case .reportMailed: "e-mailed"
        case .taskCreated: "gave \(member) the task"
        case .taskEdited: "changed the \(details) of"
        case .taskSeen: "saw"
        case .taskProvided: "answered"
        case .taskAccepted: "accepted"
        case .taskDeclined: "declined"
        case .taskReturned: "returned"
        case .taskReassigned: "reassigned to \(member)"
        case .taskWithdrawn: "withdrew"
        case .taskReminded: "reminded \(member) of"
        case .taskReopened: "reopened the decision on"
        case .areasAdded: "added \((Int(details) ?? 0).counting("area"))"
        case .jobsAdded: "added \((Int(details) ?? 0).counting("job"))"
        case .jobEdited: "changed the job \(self.details.joined(separator: " to "))"
        case .jobMerged: "merged the job \(self.details.joined(separator: " into "))"
        case .jobDeleted: "deleted a job"
        case .crewChanged: "set up the crew \(details)"
        case .crewDeleted: "deleted a crew"
        case .galleryCreated: "made the client’s gallery \(details)"
        case .galleryEdited: "changed the client’s gallery \(details)"
        case .galleryRevoked: "revoked the client’s gallery \(details)"
        case .reportMovedAway: "moved away, to another project,"
        case .reportMovedHere: "moved here, from another project,"
        case .areaRenamed: "renamed an area"
        case .areaDeleted: "deleted an area"
        case .reportSighted: "said that it is still there:"
        case .reportMerged: "merged \((Int(details) ?? 0).counting("duplicate")) into"
        case .importUndone: "undid an import"
        case .reportsImported: "imported \((Int(details) ?? 0).counting("report"))"
        case .handedIn:
            "handed in, from a phone's saved outbox,"
                + (["answer": " the answer to", "path": " a path"][details] ?? "")
        case .pathAdded: "sent a path"
        case .placesAdded: "added \((Int(details) ?? 0).counting("place"))"
        case .placeDeleted: "deleted a place"
        case .reportRetouched: "changed the public copy of"
        case .reportHidden: "gave the flag that hid"
        case .reportPublished: "published"
        case .reportReleased: "released"
        case .reportsReleased: "released \((Int(details) ?? 0).counting("report"))"
        case .reportRemoved: "removed"
        case .commentAdded: "commented on"
        case .commentHidden: "gave the flag that hid a comment on"
        case .commentRestored: "restored a comment on"
        case .commentRemoved: "removed a comment on"
        case .updatePosted: "posted an update on"
        case .updateDeleted: "deleted an update on"
        case .reportAddedTo: "added to"
        case .reportRouted: self.details.isEmpty ? "took the crew off" : "sent the crew \(self.details.joined()) to"
        case .resultPublished: "published the result"
        case .userBlocked: "blocked \(member)"
        case .userUnblocked: "unblocked \(member)"
        default: action.description
        }
    }
}
