import Database
import TrigpointAPI
import TrigpointCommon

/// Conditions on the `reports` table for who sees which reports. Pages, counts and pictures share them, and so agree.
extension ProjectAccess {
    /// The reports that lists and maps show.
    package var listedReports: SQL { "reports.project_key = \(key) AND \(isListed)" }

    /// Returns a condition for the listed reports among those that the query `keys` selects.
    ///
    /// It makes the database look them up by key, instead of scanning the project.
    func listedReports(among keys: SQL) -> SQL {
        "reports.key IN (\(keys)) AND \(unindexed: "reports.project_key") = \(key) AND \(isListed)"
    }

    func listedReports(among ids: [Report.ID]) -> SQL { "\(listedReports) AND reports.id IN \(list: ids)" }

    /// The reports that feeds and galleries show. Hidden reports are left out even for reviewers and authors.
    package var publishedReports: SQL { "reports.project_key = \(key) AND \(isPublished)" }

    package var isPublished: SQL { "\(SQL.isPublishedReport) AND \(meetsOwnReportsRule)" }

    var binnedReports: SQL {
        "reports.project_key = \(key) AND reports.deleted_at IS NOT NULL AND \(isManagedAndNotErased)"
    }

    /// The reports that the user can open by id, including deleted ones that they manage.
    var readableReports: SQL { "reports.project_key = \(key) AND (\(isListed) OR \(isManagedAndNotErased))" }

    /// Returns a condition on `users`, under the alias `table`, for those whom the caller may identify.
    ///
    /// Only reviewers can tell one anonymous reporter from another.
    func mayIdentify(usersIn table: SQL) -> SQL {
        grants(.reviewer) ? "TRUE" : "(\(table).is_anonymous = \(false) OR \(table).id = \(user?.id))"
    }

    /// Returns a condition for the reports by the named person, except where their name is hidden from the user.
    func isAuthoredBy(_ name: String) -> SQL {
        let isKnown = mayIdentify(usersIn: "users")
        let author: SQL = "SELECT id FROM users WHERE name_key = \(name.comparisonKey) AND \(isKnown)"
        return "reports.author_id = (\(author)) AND \(isShownInFull)"
    }

    /// Whether the user sees the report's private fields and its reviews.
    func seesPrivateParts(of report: some ReportState) -> Bool { lets(user, change: report) }

    /// The reports that the user may change, and whose private parts they see.
    package var managedReports: SQL {
        grants(.reviewer) ? "TRUE" : countsAsAuthor ? "reports.author_id = \(user?.id)" : "FALSE"
    }

    private var isManagedAndNotErased: SQL { "(reports.erased_at IS NULL AND \(managedReports))" }

    private var isListed: SQL {
        let isShown: SQL = grants(.reviewer) ? "TRUE" : "(\(SQL.isUnhiddenReport) OR \(managedReports))"
        return "reports.deleted_at IS NULL AND \(isShown) AND \(meetsOwnReportsRule)"
    }

    var seesAllPublished: Bool { project.isPublic || !project.has(.ownReportsOnly) || role != .contributor }

    /// A condition that limits a contributor to their own reports, in a private project with `ownReportsOnly`.
    var meetsOwnReportsRule: SQL { seesAllPublished ? "TRUE" : restrictingContributors("reports.author_id") }

    /// The withheld reports that the user's maps show as well as the published ones, or nil if there can be none.
    var withheldReportsOnMap: SQL? {
        guard countsAsAuthor else { return nil }
        let states: [Withholding] = [.pending, .flagged, .removed]
        return """
            project_key = \(key) AND withheld IS NOT NULL AND withheld IN \(list: states) AND deleted_at IS NULL
            AND \(managedReports)
            """
    }

    /// The reports whose photos the user may see, for a query that joins `photos`.
    ///
    /// "After" photos are visible with the report that they close.
    var reportsWithVisiblePhotos: SQL {
        """
        (\(readableReports) OR \(AfterPhotos.areShown) AND EXISTS (
            SELECT 1 FROM reports WHERE \(readableReports)
                AND key = (SELECT subject_key FROM reports AS pictured WHERE pictured.key = photos.report_key)))
        """
    }
}

extension SQL {
    /// A condition on `reports` that excludes "after" photos and reports hidden by moderation.
    static let isUnhiddenReport: SQL = "reports.withheld IS NULL AND reports.kind = \(ReportKind.report)"

    /// A condition on `reports` for the published ones: neither deleted, nor hidden, nor "after" photos.
    static let isPublishedReport: SQL = "reports.deleted_at IS NULL AND \(isUnhiddenReport)"
}
