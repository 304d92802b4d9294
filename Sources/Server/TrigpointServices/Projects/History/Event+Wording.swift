import TrigpointAPI
import TrigpointCommon

extension Event {
    /// Returns a line of the history, without a full stop.
    ///
    /// - Parameters:
    ///   - who: The actor's name.
    ///   - what: The report or the task. Events that are about neither leave it out.
    package func sentence(by who: String, about what: String) -> String {
        let isOwnMembership = self.member?.id == actor?.id
        let member = self.member?.shownName ?? localized("someone")
        // Depending on the action, the details are names, a role, the changed properties or a count.
        let (name, first, last) = (details.joined(separator: ", "), details.first ?? "", details.last ?? "")
        let role = name.translatedWord
        let count = Int(name) ?? 0
        var properties: String { details.map { Self.wording(ofProperty: $0) }.joined(separator: ", ") }
        let (areas, jobs, places) = (count.counting("area"), count.counting("job"), count.counting("place"))
        let (reports, duplicates) = (count.counting("report"), count.counting("duplicate"))
        return switch action {
        case .projectCreated: localized("\(who) created the project")
        case .projectEdited: localized("\(who) changed the project's \(properties)")
        case .projectDeleted: localized("\(who) deleted the project")
        case .projectRestored: localized("\(who) restored the project")
        case .personErased: localized("\(who) erased all that \(member) had sent")
        case .memberAdded:
            isOwnMembership ? localized("\(who) joined as \(role)") : localized("\(who) added \(member) as \(role)")
        case .memberChanged: localized("\(who) changed the role of \(member) to \(role)")
        case .memberRemoved:
            isOwnMembership ? localized("\(who) left the project") : localized("\(who) removed \(member)")
        case .invitationCreated: localized("\(who) made an invitation for the role of \(role)")
        case .invitationRevoked: localized("\(who) withdrew an invitation")
        case .invitationAccepted: localized("\(who) accepted their invitation")
        case .deviceEnrolled: localized("\(who) enrolled a device")
        case .deviceRevoked: localized("\(who) revoked a device of \(member)")
        case .passCreated: localized("\(who) made a pass for \(member)")
        case .passRevoked: localized("\(who) revoked a pass of \(member)")
        case .reportCreated: localized("\(who) added \(what)")
        case .reportEdited: localized("\(who) changed the \(properties) of \(what)")
        case .reportDeleted: localized("\(who) moved \(what) to the bin")
        case .reportRestored: localized("\(who) restored \(what)")
        case .reportErased: localized("\(who) erased \(what)")
        case .quotaChanged: localized("\(who) changed the project's storage quota")
        case .reportApproved: localized("\(who) approved \(what)")
        case .reportRejected: localized("\(who) rejected \(what)")
        case .reportReopened: localized("\(who) reopened \(what)")
        case .reportNoted: localized("\(who) sent the author a message about \(what)")
        case .reportAnnotated: localized("\(who) annotated a photo of \(what)")
        case .voiceNoteAdded: localized("\(who) added a voice note to \(what)")
        case .videoAdded: localized("\(who) added a video to \(what)")
        case .documentAdded: localized("\(who) added a document to \(what)")
        case .documentErased: localized("\(who) erased a document of \(what)")
        case .jobDocumentAdded: localized("\(who) added a document to the job \(name)")
        case .jobDocumentErased: localized("\(who) erased a document of the job \(name)")
        case .reportMailed: localized("\(who) e-mailed \(what)")
        case .taskCreated: localized("\(who) gave \(member) the task \(what)")
        case .taskEdited: localized("\(who) changed the \(properties) of \(what)")
        case .taskSeen: localized("\(who) saw \(what)")
        case .taskProvided: localized("\(who) answered \(what)")
        case .taskAccepted: localized("\(who) accepted \(what)")
        case .taskDeclined: localized("\(who) declined \(what)")
        case .taskReturned: localized("\(who) returned \(what)")
        case .taskReassigned: localized("\(who) reassigned to \(member) \(what)")
        case .taskWithdrawn: localized("\(who) withdrew \(what)")
        case .taskReminded: localized("\(who) reminded \(member) of \(what)")
        case .taskReopened: localized("\(who) reopened the decision on \(what)")
        case .areasAdded: localized("\(who) added \(areas)")
        case .jobsAdded: localized("\(who) added \(jobs)")
        case .jobEdited:
            details.count > 1
                ? localized("\(who) changed the job \(first) to \(last)") : localized("\(who) changed the job \(name)")
        case .jobMerged: localized("\(who) merged the job \(first) into \(last)")
        case .jobDeleted: localized("\(who) deleted a job")
        case .crewChanged: localized("\(who) set up the crew \(name)")
        case .crewDeleted: localized("\(who) deleted a crew")
        case .galleryCreated: localized("\(who) made the client’s gallery \(name)")
        case .galleryEdited: localized("\(who) changed the client’s gallery \(name)")
        case .galleryRevoked: localized("\(who) revoked the client’s gallery \(name)")
        case .reportMovedAway: localized("\(who) moved away, to another project, \(what)")
        case .reportMovedHere: localized("\(who) moved here, from another project, \(what)")
        case .areaRenamed: localized("\(who) renamed an area")
        case .areaDeleted: localized("\(who) deleted an area")
        case .reportSighted: localized("\(who) said that it is still there: \(what)")
        case .reportMerged: localized("\(who) merged \(duplicates) into \(what)")
        case .addressErased: localized("\(who) erased an e-mail address")
        case .importUndone: localized("\(who) undid an import")
        case .reportsImported: localized("\(who) imported \(reports)")
        case .handedIn where name == "answer":
            localized("\(who) handed in, from a phone's saved outbox, the answer to \(what)")
        case .handedIn where name == "path": localized("\(who) handed in, from a phone's saved outbox, a path")
        case .handedIn: localized("\(who) handed in, from a phone's saved outbox, \(what)")
        case .pathAdded: localized("\(who) sent a path")
        case .placesAdded: localized("\(who) added \(places)")
        case .placeDeleted: localized("\(who) deleted a place")
        case .reportRetouched: localized("\(who) changed the public copy of \(what)")
        case .reportHidden: localized("\(who) gave the flag that hid \(what)")
        case .reportPublished: localized("\(who) published \(what)")
        case .reportReleased: localized("\(who) released \(what)")
        case .reportsReleased: localized("\(who) released \(reports)")
        case .reportRemoved: localized("\(who) took down \(what)")
        case .commentAdded: localized("\(who) commented on \(what)")
        case .commentHidden: localized("\(who) gave the flag that hid a comment on \(what)")
        case .commentRestored: localized("\(who) restored a comment on \(what)")
        case .commentRemoved: localized("\(who) took down a comment on \(what)")
        case .updatePosted: localized("\(who) posted an update on \(what)")
        case .updateDeleted: localized("\(who) deleted an update on \(what)")
        case .reportAddedTo: localized("\(who) added to \(what)")
        case .reportRouted:
            details.isEmpty
                ? localized("\(who) took the crew off \(what)") : localized("\(who) sent the crew \(name) to \(what)")
        case .resultPublished: localized("\(who) published the result")
        case .userBlocked: localized("\(who) blocked \(member)")
        case .userUnblocked: localized("\(who) unblocked \(member)")
        default: "\(who) \(action.description) \(what)"
        }
    }

    /// Returns the words for a property of a project, a report or a task, as they stand inside a sentence.
    package static func wording(ofProperty key: String) -> String {
        switch key {
        case "is_public": localized("audience")
        case "capture": localized("capture rules")
        case "shrink_to_px": localized("photo size")
        case "due": localized("due date")
        case "community": localized("rules for the public")
        case "site": localized("public site")
        case "targets": localized("target times")
        case "name": localized("name")
        case "description": localized("description")
        case "time_zone": localized("time zone")
        case "requires_title": localized("title requirement")
        case "features": localized("features")
        case "retention": localized("retention")
        case "triage": localized("triage")
        case "letterhead": localized("letterhead")
        case "forms": localized("forms")
        case "alerts": localized("alerts")
        case "statuses": localized("statuses")
        case "jury": localized("jury")
        case "terms": localized("terms")
        case "title": localized("title")
        case "status": localized("status")
        case "fields": localized("fields")
        case "form": localized("form")
        case "position": localized("position")
        case "place": localized("place")
        case "licence": localized("licence")
        case "instructions": localized("instructions")
        case "min_photos": localized("photos needed")
        case "is_shutter_only": localized("camera requirement")
        case "reference": localized("reference")
        default: key.replacing("_", with: " ")
        }
    }
}
