import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Manages users' inboxes. A notification's subject is looked up on reading, so deleted or hidden content never shows.
package struct Notifications: Sendable {
    package static let retention = Duration.days(180)
    static let maxCounted = 100

    let store: Store

    package func inbox(_ page: PageRequest, as caller: Caller) async throws -> Inbox {
        let user = try caller.signedIn()
        return try await store.readInPresentLanguage { db in
            let before = try page.cursorNumbers(count: 1)?.first ?? .max
            let found = try db.notifications.list(
                where: "notifications.user_id = \(user.id) AND notifications.key < \(before)",
                limit: page.rowsToFetch)
            let (rows, next) = page.trimToPage(found) { PageRequest.cursor(of: $0.key) }
            return Inbox(
                items: rows.map(\.item), unreadCount: try db.notifications.unreadCount(of: user), nextCursor: next)
        }
    }

    package func unreadCount(of user: User) async throws -> Int {
        try await store.read { try $0.notifications.unreadCount(of: user) }
    }

    package func markRead(as caller: Caller) async throws {
        let user = try caller.signedIn()
        try await store.write { db, now in
            try db.run("UPDATE notifications SET read_at = \(now) WHERE user_id = \(user.id) AND read_at IS NULL")
        }
    }
}

struct StoredNotification: RowDecodable, Sendable {
    let key: Int64
    let projectName: String
    let item: InboxItem

    init(row: inout Row) throws {
        (key, projectName) = try (row["key"], row["project_name"])
        let (slug, kind, action): (String, InboxItem.Kind, Event.Action) = try (row["slug"], row["kind"], row["action"])
        let (report, task): (Report.ID?, FieldTask.ID?) = try (row["report_id"], row["task_id"])
        let wording = try NotificationWording(
            kind: kind, action: action, project: projectName, actor: row["actor_name"], subject: row["subject"],
            detail: row["detail_text"])
        let lists: [InboxItem.Kind: PathTemplate] = [
            .feedback: Pages.feedback, .digest: wording.detail.hasSuffix(" 0") ? Pages.project : Pages.workList,
        ]
        let page = report != nil ? Pages.report : task != nil ? Pages.task : lists[kind] ?? Pages.moderation
        item = try InboxItem(
            kind: kind, text: wording.text,
            url: kind == .result
                ? Pages.results.filled(with: Argument(.project, slug))
                : page.filled(with: Argument(.project, slug), Argument(.report, report), Argument(.task, task)),
            project: slug, reportID: report, taskID: task, createdAt: row["created_at"], isRead: row["is_read"])
    }
}

extension Connection {
    var notifications: NotificationQueries { NotificationQueries(db: self) }
}

/// The queries for notifications.
struct NotificationQueries {
    let db: Connection

    /// Returns the matching notifications that their recipient may still see, newest first.
    func list(where condition: SQL, limit: Int) throws -> [StoredNotification] {
        try db.rows(
            """
            SELECT notifications.key, projects.name AS project_name, slug, notifications.kind, action,
                reports.id AS report_id, tasks.id AS task_id,
                CASE WHEN role IS NULL THEN actor.name ELSE COALESCE(actor.real_name, actor.name) END AS actor_name,
                CASE WHEN \(Self.isContentHidden) THEN '' ELSE COALESCE(reports.title, tasks.name, '') END AS subject,
                COALESCE(comments.text, detail, '') AS detail_text, notifications.created_at,
                (read_at IS NOT NULL) AS is_read
            FROM \(Self.visibleNotifications) AND \(condition) ORDER BY notifications.key DESC LIMIT \(limit)
            """)
    }

    fileprivate func unreadCount(of user: User) throws -> Int {
        try db.count(
            "SELECT 1 FROM \(Self.visibleNotifications) AND notifications.user_id = \(user.id) AND read_at IS NULL",
            upTo: Notifications.maxCounted)
    }

    /// Whether the report awaits release, and the reader is neither a member nor its author. See `PublicView`.
    private static let isContentHidden: SQL = """
        (COALESCE(reports.awaits_release, 0) = 1 AND role IS NULL AND reader.is_admin = \(false)
            AND COALESCE(reports.author_id, '') <> reader.id)
        """

    /// Whether the project's `PendingChanges` name the actor or the report's author, as they do during an erasure.
    private static let isAboutErasedPerson: SQL = """
        (COALESCE(projects.pending LIKE '%' || actor_id || '%', FALSE)
            OR COALESCE(projects.pending LIKE '%' || reports.author_id || '%', FALSE))
        """

    /// The `FROM` and `WHERE` clauses that apply the rules of ReportVisibility.swift across projects. The settings JSON
    /// is searched as text, because that works in every database.
    private static let visibleNotifications: SQL = """
        notifications
        JOIN users AS reader ON reader.id = notifications.user_id
        JOIN projects ON projects.key = notifications.project_key
        LEFT JOIN members ON members.project_key = projects.key AND members.user_id = reader.id
        LEFT JOIN users AS actor ON actor.id = actor_id
        LEFT JOIN reports ON reports.key = notifications.report_key
        LEFT JOIN comments ON comments.key = comment_key
        LEFT JOIN tasks ON tasks.key = notifications.task_key
        WHERE (role IS NOT NULL OR reader.is_admin = \(true) OR is_public = \(true) AND reports.key IS NOT NULL)
            AND (notifications.kind = \(InboxItem.Kind.status) OR NOT \(isContentHidden))
            AND projects.deleted_at IS NULL AND (projects.pending IS NULL OR NOT \(isAboutErasedPerson))
            AND (reports.deleted_at IS NULL
                OR notifications.kind = \(InboxItem.Kind.alert) AND role IN \(list: [Role.reviewer, .owner]))
            AND comments.deleted_at IS NULL AND comments.withheld IS NULL
        AND NOT (notifications.kind IN \(list: [InboxItem.Kind.comment, .place]) AND EXISTS (
            SELECT 1 FROM mutes WHERE mutes.user_id = reader.id AND muted_id = actor_id))
            AND (reports.key IS NULL OR reports.author_id = reader.id OR \(SQL.isUnhiddenReport) AND (
                is_public = \(true) OR COALESCE(role, '') <> \(Role.contributor)
                OR NOT \(SQL.column("settings", contains: "\"\(ProjectFeature.ownReportsOnly)\"")) AND (
                NOT \(SQL.column("settings", contains: "\"\(ProjectFeature.ownJobsOnly)\"")) OR reports.job_key IN (
                    SELECT key FROM site_jobs JOIN crew_members USING (crew_key) WHERE user_id = reader.id))))
        """
}
