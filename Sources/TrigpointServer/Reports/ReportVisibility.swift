import Database
import TrigpointAPI

/// Who sees which reports, as conditions on the `reports` table, so that pages, counts and pictures agree.
extension ProjectAccess {
    /// What lists and maps show.
    var listedReports: SQL { "reports.project_key = \(key) AND \(isListed)" }

    /// Those of the listed reports whose keys a query gives, found by these keys and not by going through the project.
    func listedReports(among keys: SQL) -> SQL {
        "reports.key IN (\(keys)) AND \(unindexed: "reports.project_key") = \(key) AND \(isListed)"
    }

    /// What feeds and galleries show: the same for everyone who sees the project, whatever else their role lets them.
    var publishedReports: SQL { "reports.project_key = \(key) AND \(isPublished)" }

    var isPublished: SQL { "reports.deleted_at IS NULL AND reports.withheld IS NULL AND \(isWithinReach)" }

    var binnedReports: SQL { "reports.project_key = \(key) AND reports.deleted_at IS NOT NULL AND \(managedReports)" }

    /// What can be opened by its id.
    var readableReports: SQL { "reports.project_key = \(key) AND (\(isListed) OR \(managedReports))" }

    /// Whether the user sees its private fields and what reviewers said of it.
    func seesPrivateParts(of report: Report) -> Bool { project.lets(user, change: report) }

    /// Those that the user may change, and whose private parts they see.
    var managedReports: SQL {
        project.grants(.reviewer) ? "TRUE" : project.countsAsAuthor ? "reports.author_id = \(user?.id)" : "FALSE"
    }

    private var isListed: SQL {
        let isShown: SQL = project.grants(.reviewer) ? "TRUE" : "(reports.withheld IS NULL OR \(managedReports))"
        return "reports.deleted_at IS NULL AND \(isShown) AND \(isWithinReach)"
    }

    private var isWithinReach: SQL {
        project.has(.ownReportsOnly) && !project.isPublic ? own("reports.author_id") : "TRUE"
    }
}

extension Project {
    func lets(_ user: User?, change report: Report) -> Bool {
        grants(.reviewer) || countsAsAuthor && report.author?.id == user?.id
    }
}
