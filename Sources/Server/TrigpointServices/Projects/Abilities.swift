import TrigpointAPI
import TrigpointCommon

extension ProjectAccess {
    /// What the principal may do. Clients are told these, so that none has to know how roles, features and
    /// participation combine.
    var abilities: [Ability] {
        let capture = project.settings.capture
        let rules: KeyValuePairs<Ability, Bool> = [
            .post: countsAsAuthor && acceptsPosts(from: user) && !isBlocked,
            .join: project.isOpen && !isBlocked,
            .review: grants(.reviewer) && project.settings.review != nil,
            .judge: isJuror && project.has(.contest),
            .seeTasks: grants(.viewer) && project.has(.tasks),
            .seeJobs: grants(.viewer) && project.has(.jobs),
            .annotate: grants(.contributor) && project.has(.jobs),
            .mail: grants(Mailing.role),
            .addVoiceNotes: grants(VoiceNotes.role),
            .attach: mayAttach,
            .chooseLooks: project.allowsLooks,
            .omitPosition: capture.allowsManualPosition && !capture.isStrict && !project.has(.map),
            .changeHeldReports: canChangeHeldReports,
            .deleteTaskReports: canDeleteTaskReports,
            .eraseReports: canEraseReports,
        ]
        return rules.filter(\.value).map(\.key)
    }

    /// Whether the principal may add videos and documents. Nobody checks those for the public, so it takes a role.
    var mayAttach: Bool { grants(.contributor) && project.has(.attachments) }
}

extension ProjectRecord {
    var audienceOfNewReports: ReportAudience {
        guard isPublic else { return has(.ownReportsOnly) ? .reviewers : .members }
        return has(.approval) ? .everyoneAfterApproval : has(.holdForRelease) ? .everyoneAfterRelease : .everyone
    }
}

extension Project {
    package func offers(_ ability: Ability) -> Bool { can?.contains(ability) == true }
}
