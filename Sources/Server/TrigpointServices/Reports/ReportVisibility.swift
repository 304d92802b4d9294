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

    package func listedReports(among ids: [Report.ID]) -> SQL {
        listedReports(among: "SELECT key FROM reports WHERE project_key = \(key) AND id IN \(list: ids)")
    }

    /// The reports that feeds and galleries show. Hidden reports are left out even for reviewers and authors.
    package var publishedReports: SQL { "reports.project_key = \(key) AND \(isPublished)" }

    package var isPublished: ReportCondition {
        .all([.flag(.notDeleted), .flag(.unhidden), meetsContributorsLimit, isRemaining])
    }

    /// The reports that no long write is about to erase. The server's own work sees those too.
    package var remainingReports: SQL { if case .system = principal { "TRUE" } else { pending.remainingReports } }

    /// The same as `remainingReports`, for reports that are not in the bin.
    private var isRemaining: ReportCondition {
        if case .system = principal { .always } else { pending.remainingOutsideBin }
    }

    var binnedReports: SQL {
        "reports.project_key = \(key) AND reports.deleted_at IS NOT NULL AND \(isManagedAndNotErased)"
    }

    /// The reports that the user can open by id, including deleted ones that they manage.
    var readableReports: SQL { "reports.project_key = \(key) AND (\(isListed) OR \(isManagedAndNotErased))" }

    /// Returns a condition on `users`, under the alias `table`, for those whom the caller may identify.
    ///
    /// Only reviewers can tell one anonymous reporter from another.
    func mayIdentify(usersIn table: SQL) -> SQL {
        let isNamed: SQL =
            grants(.reviewer) ? "TRUE" : "(\(table).is_anonymous = \(false) OR \(table).id = \(user?.id))"
        return "\(isNamed) AND \(pending.isRemainingPerson("\(table).id"))"
    }

    /// Returns the id of the named person, unless their name is hidden from the user.
    func author(named name: String, _ db: Connection) throws -> User.ID? {
        try db.value("SELECT id FROM users WHERE name_key = \(name.comparisonKey) AND \(mayIdentify(usersIn: "users"))")
    }

    /// Returns a condition for a person's reports, except where their name is hidden from the user.
    func isAuthoredBy(_ author: User.ID?) -> ReportCondition { .all([.equals(.author, author), isShownInFull]) }

    /// Whether the user sees the report's private fields and its reviews.
    func seesPrivateParts(of report: some ReportState) -> Bool { lets(user, change: report) }

    /// The reports that the user may change, and whose private parts they see.
    package var managedReports: ReportCondition {
        grants(.reviewer) ? .always : countsAsAuthor ? .equals(.author, user?.id) : .never
    }

    private var isManagedAndNotErased: SQL {
        "(reports.erased_at IS NULL AND \(managedReports) AND \(remainingReports))"
    }

    var isListed: ReportCondition {
        let isShown: ReportCondition = grants(.reviewer) ? .always : .any([.flag(.unhidden), managedReports])
        return .all([.flag(.notDeleted), isShown, meetsContributorsLimit, isRemaining])
    }

    var seesOnlyOwnReports: Bool { !project.isPublic && project.has(.ownReportsOnly) && role == .contributor }

    var seesAllPublished: Bool { !seesOnlyOwnReports && !isLimitedToOwnJobs }

    /// A condition that limits a contributor to their own reports, with or without those of their crews' jobs.
    var meetsContributorsLimit: ReportCondition {
        let isOwn = ReportCondition.equals(.author, user?.id)
        if seesOnlyOwnReports { return isOwn }
        return isLimitedToOwnJobs ? .any([isOwn, .oneOf(.job, ownJobs.map(\.databaseValue))]) : .always
    }

    /// The reports whose photos the user may see, for a query that joins `photos`.
    ///
    /// "After" photos are visible with the report that they close.
    var reportsWithVisiblePhotos: SQL {
        """
        (\(readableReports) OR \(AfterPhotos.areShown) AND \(remainingReports) AND EXISTS (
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
