import Database

/// A table whose rows go with their project. A test fails for a table that is neither here nor knowingly left out.
struct ArchivedTable: Sendable {
    let name: SQL
    /// What the columns that refer to its `key` are called.
    var references: [String] = []
    /// The columns that name a user.
    var people: [SQL] = []
    /// Columns that hold a secret, or point to something that stays behind.
    var blanks: [String] = []
    /// A condition for the project's rows.
    var rows: @Sendable (_ project: Int64) -> SQL = { "project_key = \($0)" }

    static let all: [Self] = [
        Self(name: "projects", references: ["project_key"], blanks: ["quota_bytes"]) { "key = \($0)" },
        Self(name: "form_versions"), Self(name: "members", people: ["user_id"]),
        Self(name: "participants", people: ["user_id"]),
        Self(name: "devices", people: ["user_id"]), Self(name: "areas", references: ["area_key"]),
        Self(name: "places", references: ["place_key"]),
        Self(name: "follows", people: ["user_id"], rows: under("places", "place_key")),
        Self(name: "rounds", references: ["round_key"]),
        Self(name: "tasks", references: ["task_key"], people: ["assignee_id"]),
        Self(name: "task_steps", people: ["actor_id"], rows: under("tasks", "task_key")),
        Self(name: "paths", people: ["author_id"]),
        Self(
            name: "reports", references: ["report_key", "duplicate_of", "subject_key"],
            people: ["author_id", "deleted_by"]),
        Self(name: "photos", blanks: ["upload_id"], rows: ofReports), Self(name: "voice_notes", rows: ofReports),
        Self(name: "annotations", people: ["editor_id"]) {
            "photo_id IN (SELECT id FROM photos WHERE \(ofReports($0)))"
        },
        Self(name: "whereabouts"), Self(name: "reviews", people: ["reviewer_id"], rows: ofReports),
        Self(name: "votes", people: ["user_id"], rows: ofReports),
        Self(name: "comments", references: ["comment_key"], people: ["author_id"], rows: ofReports),
        Self(name: "flags", people: ["user_id"]), Self(name: "sightings", people: ["user_id"], rows: ofReports),
        Self(name: "feedback", people: ["author_id"]), Self(name: "daily_counts"), Self(name: "feed_cells"),
        Self(name: "mails", references: ["mail_key"], people: ["sender_id"], blanks: ["share_hash", "unsent_link"]),
        Self(name: "mail_recipients", blanks: ["next_attempt_at"], rows: under("mails", "mail_key")),
        Self(name: "webhooks"),
        Self(name: "events", people: ["actor_id", "member_id"]),
    ]

    static let ofReports = under("reports", "report_key")

    private static func under(_ parent: SQL, _ column: SQL) -> @Sendable (Int64) -> SQL {
        { "\(column) IN (SELECT key FROM \(parent) WHERE project_key = \($0))" }
    }
}
