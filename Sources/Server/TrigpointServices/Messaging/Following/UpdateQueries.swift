import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

extension Connection {
    var updates: UpdateQueries { UpdateQueries(db: self) }
}

/// The queries for updates.
struct UpdateQueries {
    let db: Connection

    /// Returns what the user may see of a report's updates, and the public ones of the report that it was merged into.
    func list(of report: ReportRecord, in access: ProjectAccess) throws -> [ReportUpdate] {
        let seesAdditions = access.grants(.viewer) || access.seesPrivateParts(of: report)
        let original: SQL = "SELECT key FROM reports WHERE \(access.readableReports) AND key = \(report.duplicateOf)"
        let keys: [ReportKey] = try [report.key] + db.values(original)
        return try db.rows(
            """
            SELECT id, text, is_public, created_at FROM updates WHERE report_key IN \(list: keys)
                AND (is_public = \(true) OR \(seesAdditions ? "report_key = \(report.key)" as SQL : "FALSE"))
            ORDER BY key
            """
        ) { try ReportUpdate(id: $0["id"], text: $0["text"], isPublic: $0["is_public"], createdAt: $0["created_at"]) }
    }

    /// Returns false for a repeat.
    @discardableResult
    func insert(
        _ given: String, id: ReportUpdate.ID, on report: ReportRecord, isPublic: Bool, in access: ProjectAccess,
        at now: Timestamp
    ) throws -> Bool {
        let text = try given.validText("text", maxLength: Updates.maxLength)
        guard !text.isEmpty else { throw Problem.invalid("text", .required) }
        guard report.deletedAt == nil else { throw Problem.reportInBin }
        try access.requireUnblocked()
        let siblings: SQL = "updates WHERE report_key = \(report.key)"
        if let stored: String = try db.value("SELECT text FROM \(siblings) AND id = \(id)") {
            guard stored == text else { throw Problem.idReused(for: "update") }
            return false
        }
        guard try db.count("SELECT 1 FROM \(siblings) AND is_public = \(isPublic)", upTo: .max) < Updates.maxCount
        else {
            throw Problem.limitReached("A report can have \(Updates.maxCount) updates.")
        }
        if !isPublic { try access.limit(on: .comments)?.spend(in: db, at: now) }
        try db.run(
            """
            INSERT INTO updates (report_key, id, author_id, is_public, text, created_at)
            VALUES (\(report.key), \(id), \(access.user?.id), \(isPublic), \(text), \(now))
            """)
        try db.events.emit(isPublic ? .updatePosted : .reportAddedTo, in: access, at: now, report: report.id)
        return true
    }
}
