import Cryptography
import Database
import TrigpointAPI

extension Connection {
    /// Removes a project without a trace, in one transaction, and so is only for a small one.
    ///
    /// SQLite gives a freed key to the next row, which would inherit whatever was left behind here.
    ///
    /// - Returns: The originals that no report has any more.
    func remove(project access: ProjectAccess, at now: Timestamp) throws -> [SHA256Digest] {
        let (ofProject, ofReports): (SQL, SQL) = ("project_key = \(access.key)", ArchivedTable.ofReports(access.key))
        let files: [SHA256Digest] = try rows(
            "SELECT sha256 FROM photos WHERE \(ofReports) UNION SELECT sha256 FROM voice_notes WHERE \(ofReports)"
        ) { try $0.next() }
        try deferReferences()
        for key in try rows("SELECT key FROM reports WHERE \(ofProject)", { try $0.next(Int64.self) }) {
            try SubstringIndex.reports.remove(key, in: self)
        }
        for table in ["awaited_photos", "report_values", "reports_to_index", "standing_changes" as SQL] {
            try run("DELETE FROM \(table) WHERE \(ofReports)")
        }
        for table in ["imports", "invitations", "map_cells", "map_changes", "notifications", "passes", "shares" as SQL]
        {
            try run("DELETE FROM \(table) WHERE \(ofProject)")
        }
        for table in ArchivedTable.all.reversed() {
            try run("DELETE FROM \(table.name) WHERE \(table.rows(access.key))")
        }
        return try files.filter { try discardIfUnused($0, at: now) }
    }
}
