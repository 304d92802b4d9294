import TrigpointAPI

extension Project {
    /// Clients are told these, so that none has to know how roles, features and participation combine.
    func abilities(of user: User?) -> [Ability] {
        let rules: KeyValuePairs<Ability, Bool> = [
            .post: countsAsAuthor && takesPosts(from: user) && !isBlocked,
            .join: isOpen && !isBlocked,
            .review: grants(.reviewer) && settings.review != nil,
            .seeTasks: grants(.viewer) && has(.tasks),
            .mail: grants(Mailing.role),
            .addVoiceNotes: grants(VoiceNotes.role),
            .chooseLooks: allowsLooks,
            .omitPosition: settings.capture.allowsManualPosition && !settings.capture.isStrict && !has(.map),
            .changeHeldReports: grants(.reviewer),
            .deleteTaskReports: grants(.owner),
            .eraseReports: grants(.owner) || countsAsAuthor && !has(.keepsRecords),
        ]
        return rules.filter(\.value).map(\.key)
    }

    var audienceOfNewReports: ReportAudience {
        guard isPublic else { return has(.ownReportsOnly) ? .reviewers : .members }
        return has(.approval) ? .everyoneAfterApproval : has(.holdForRelease) ? .everyoneAfterRelease : .everyone
    }

    func offers(_ ability: Ability) -> Bool { can?.contains(ability) == true }
}
