import TrigpointAPI

extension Project {
    /// Whether the report is an approved record, which an author who is no reviewer must leave as it is.
    func locks(_ report: Report) -> Bool {
        has(.keepsRecords) && !grants(.reviewer) && report.status == settings.review?.approved
            && report.deletedAt == nil
    }
}

extension Problem {
    static let locked = Problem(
        409, .locked, "Not changed", "This report has been approved, so only a reviewer can change or delete it.")
}
