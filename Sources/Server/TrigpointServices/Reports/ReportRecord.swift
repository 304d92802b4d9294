import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// The kind of a row of `reports`. The raw values are stored.
enum ReportKind: Int, Sendable, DatabaseValueConvertible {
    case report = 0
    /// Photos of the work that closed another report. They are shown with that report, and not in lists or on maps.
    case afterPhotos = 1
}

/// The properties of a report that rules depend on. Services pass a `ReportRecord`, and pages the API's `Report`.
package protocol ReportState {
    var status: String { get }
    var authorID: User.ID? { get }
    var deletedAt: Timestamp? { get }
    var task: TaskSummary? { get }
    var form: String { get }
    var formVersion: Int { get }
    var fields: [String: FieldValue] { get }
}

extension Report: ReportState {
    package var status: String { properties.status }
    package var authorID: User.ID? { properties.author?.id }
    package var deletedAt: Timestamp? { properties.deletedAt }
    package var task: TaskSummary? { properties.task }
    package var form: String { properties.form }
    package var formVersion: Int { properties.formVersion }
    package var fields: [String: FieldValue] { properties.fields }
}

/// A report as it is stored. Nothing in it is hidden or rounded, so it must never be sent to a client.
package struct ReportRecord: ReportState, Sendable {
    package let key: ReportKey
    let id: Report.ID
    let kind: ReportKind
    var version: Int
    package internal(set) var status: String
    package let authorID: User.ID?
    package let form: String
    package let formVersion: Int
    package let content: ReportContent
    let place: PlaceSummary?
    package let task: TaskSummary?
    package let deletedAt: Timestamp?
    let deletedBy: User.ID?
    /// Nil if it was imported with no date.
    let createdAt: Timestamp?
    var cleanedAt: Timestamp?
    var duplicateOf: ReportKey?

    package var fields: [String: FieldValue] { content.fields }
    var position: Coordinate? { content.position }
}

extension ReportRecord: RowDecodable {
    package init(row: inout Row) throws {
        (key, id, kind, version) = try (row["key"], row["id"], row["kind"], row["version"])
        (status, authorID, form, formVersion) = try (row["status"], row["author_id"], row["form"], row["form_version"])
        place = try row["place_id", as: Place.ID?.self].map { PlaceSummary(id: $0, name: try row["place_name"]) }
        content = try ReportContent(
            title: row["title"], description: row["description"], fields: row.json("fields"), position: row.position(),
            positionSource: row["position_source"], place: place?.id, licence: row["licence"])
        task = try row["task_id", as: FieldTask.ID?.self].map {
            try TaskSummary(id: $0, name: row["task_name"], state: row["task_state"])
        }
        (deletedAt, deletedBy) = try (row["deleted_at"], row["deleted_by"])
        (createdAt, cleanedAt, duplicateOf) = try (row["dated_at"], row["cleaned_at"], row["duplicate_of"])
    }
}

extension ReportQueries {
    /// Returns the record of a report that the principal may open.
    func record(_ id: Report.ID, in access: ProjectAccess) throws -> ReportRecord {
        guard let record = try records(where: "\(access.readableReports) AND reports.id = \(id)").first else {
            throw Problem.noSuchReport
        }
        return try record.withCurrentStatus(in: access)
    }

    /// Returns the records that meet a condition, oldest first.
    ///
    /// The condition must qualify any column name that `tasks` or `places` also has.
    package func records(where condition: SQL) throws -> [ReportRecord] {
        try db.rows(
            """
            SELECT reports.key, reports.id, kind, reports.version, status, author_id, form, form_version,
                places.id AS place_id, places.name AS place_name, title, description, fields, reports.latitude,
                reports.longitude, position_source, licence, tasks.id AS task_id, tasks.name AS task_name,
                tasks.state AS task_state, deleted_at, deleted_by,
                CASE WHEN NOT \(SQL.isUndatedReport) THEN reports.created_at END AS dated_at, cleaned_at, duplicate_of
            FROM reports LEFT JOIN places ON places.key = place_key LEFT JOIN tasks ON tasks.key = task_key
            WHERE \(condition) ORDER BY \(unindexed: "reports.key")
            """)
    }
}
