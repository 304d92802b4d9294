import Database
import TrigpointAPI
import TrigpointCommon

/// Who sees which reports, as conditions on the `reports` table, so that pages, counts and pictures agree.
extension ProjectAccess {
    /// What lists and maps show.
    package var listedReports: SQL { "reports.project_key = \(key) AND \(isListed)" }

    /// Those of the listed reports whose keys a query gives, found by these keys and not by going through the project.
    func listedReports(among keys: SQL) -> SQL {
        "reports.key IN (\(keys)) AND \(unindexed: "reports.project_key") = \(key) AND \(isListed)"
    }

    func listedReports(among ids: [Report.ID]) -> SQL { "\(listedReports) AND reports.id IN \(list: ids)" }

    /// What feeds and galleries show: the same for everyone who sees the project, whatever else their role lets them.
    package var publishedReports: SQL { "reports.project_key = \(key) AND \(isPublished)" }

    package var isPublished: SQL { "\(SQL.isPublishedReport) AND \(isWithinReach)" }

    var binnedReports: SQL { "reports.project_key = \(key) AND reports.deleted_at IS NOT NULL AND \(isKept)" }

    /// What can be opened by its id.
    var readableReports: SQL { "reports.project_key = \(key) AND (\(isListed) OR \(isKept))" }

    /// A condition on `users`, under the given name. Only reviewers can tell one anonymous reporter from another.
    func mayIdentify(usersIn table: SQL) -> SQL {
        grants(.reviewer) ? "TRUE" : "(\(table).is_anonymous = \(false) OR \(table).id = \(user?.id))"
    }

    /// A condition for someone's reports, unless their name is hidden from this user.
    func isBy(_ name: String) -> SQL {
        let isKnown = mayIdentify(usersIn: "users")
        let author: SQL = "SELECT id FROM users WHERE name_key = \(name.comparisonKey) AND \(isKnown)"
        return "reports.author_id = (\(author)) AND \(isShownInFull)"
    }

    /// Whether the user sees its private fields and what reviewers said of it.
    func seesPrivateParts(of report: some ReportState) -> Bool { lets(user, change: report) }

    /// Those that the user may change, and whose private parts they see.
    package var managedReports: SQL {
        grants(.reviewer) ? "TRUE" : countsAsAuthor ? "reports.author_id = \(user?.id)" : "FALSE"
    }

    private var isKept: SQL { "(reports.erased_at IS NULL AND \(managedReports))" }

    private var isListed: SQL {
        let isShown: SQL = grants(.reviewer) ? "TRUE" : "(\(SQL.isUnhiddenReport) OR \(managedReports))"
        return "reports.deleted_at IS NULL AND \(isShown) AND \(isWithinReach)"
    }

    var seesAllPublished: Bool { project.isPublic || !project.has(.ownReportsOnly) || role != .contributor }

    var isWithinReach: SQL { seesAllPublished ? "TRUE" : own("reports.author_id") }

    /// What the user's maps show beside the published reports. Nil for nothing.
    var withheldReportsOnMap: SQL? {
        guard countsAsAuthor else { return nil }
        let states: [Withholding] = [.pending, .flagged, .removed]
        return """
            project_key = \(key) AND withheld IS NOT NULL AND withheld IN \(list: states) AND deleted_at IS NULL
            AND \(managedReports)
            """
    }

    /// For a query that joins `photos`. "After" photos are shown with the report that they close.
    var picturedReports: SQL {
        """
        (\(readableReports) OR \(AfterPhotos.areShown) AND EXISTS (
            SELECT 1 FROM reports WHERE \(readableReports)
                AND key = (SELECT subject_key FROM reports AS pictured WHERE pictured.key = photos.report_key)))
        """
    }
}

extension SQL {
    /// A condition on `reports` for those that stand by themselves, and that moderation does not hide.
    static let isUnhiddenReport: SQL = "reports.withheld IS NULL AND reports.kind = \(ReportKind.report)"

    /// A condition on `reports` for those that everyone who sees the project sees.
    static let isPublishedReport: SQL = "reports.deleted_at IS NULL AND \(isUnhiddenReport)"
}
