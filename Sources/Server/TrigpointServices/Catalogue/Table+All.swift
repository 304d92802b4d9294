import Database
import TrigpointAPI
import TrigpointStore

extension Table {
    /// Every table of the store. Each comes after the tables that it refers to, except that `tasks` precedes `reports`.
    static let all = ofServer + ofAccounts + ofProjects + ofReports + ofPeopleOnReports + copies

    /// Describes a table that holds nothing about a report, person or project.
    private static func server(_ name: SQL) -> Table {
        Table(name, report: .unaffected, account: [], project: .unaffected, export: .omit, archive: .omit)
    }

    /// Describes a table whose rows are worked out from an original, and go with it.
    private static func original(_ name: SQL) -> Table {
        Table(name, report: .deleteIfUnused, account: [], project: .unaffected, export: .omit, archive: .omit)
    }

    /// Describes a table whose rows are deleted with an account, directly or through a foreign key.
    private static func account(_ name: SQL, _ columns: PersonColumn...) -> Table {
        Table(name, report: .unaffected, account: columns, project: .unaffected, export: .omit, archive: .omit)
    }

    /// Describes a table whose rows belong to a report and refer to no user.
    private static func report(_ name: SQL, export: ExportRule = .omit, archive: ArchiveRule = .omit) -> Table {
        Table(name, report: .delete, account: [], project: .deleteWithReport(), export: export, archive: archive)
    }

    /// Describes a table whose rows are worked out from a photo.
    private static func photo(_ name: SQL) -> Table {
        Table(name, report: .delete, account: [], project: .deleteWithPhoto, export: .omit, archive: .copy())
    }

    /// Describes a table whose rows belong to a project and hold nothing about a report or a person.
    private static func project(_ name: SQL, primaryKey: SQL = "key", archive: ArchiveRule) -> Table {
        Table(
            name, report: .unaffected, account: [], project: .delete(primaryKey: primaryKey), export: .omit,
            archive: archive)
    }

    /// `jobs` and `rate_limits` hold nothing personal but ids and hashes. `addresses` caches the geocoder's answers.
    /// A long write's rows go when it ends, or when its project is erased.
    private static let ofServer: [Table] = [
        server("identity"), server("server_keys"), server("orbits"), server("addresses"), server("jobs"),
        server("rate_limits"), server("original_holds"), server("long_writes"), server("long_write_parts"),
        Table(
            "originals", report: .deleteIfUnused, account: [], project: .unaffected, export: .withAccountOrReport,
            archive: .copyIfUsed),
        original("likenesses"), original("likeness_codes"), original("lookalikes"),
    ]

    private static let ofAccounts: [Table] = [
        // `AccountErasure` blanks the row. It stays so that other rows can still refer to it.
        Table(
            "users", report: .unaffected, account: [], project: .unaffected, export: .withAccountOrReport,
            archive: .copyIfUsed),
        account("credentials", .account("user_id")), account("push_subscriptions"),
        account("account_links", .account("user_id")), account("uploads", .account("user_id")),
        account("upload_segments"), account("mutes", .account("user_id"), .account("muted_id")),
    ]

    private static let ofProjects: [Table] = [
        Table(
            "projects", report: .unaffected, account: [], project: .delete(by: "key"), export: .omit,
            archive: .copy(references: ["project_key"], blanks: ["quota_bytes"])),
        project("form_versions", primaryKey: "project_key, version", archive: .copy()),
        Table(
            "members", report: .unaffected, account: [.account("user_id")],
            project: .delete(primaryKey: "project_key, user_id"),
            export: .list(
                "roles", about: "NULL",
                value: """
                    role || COALESCE(', ' || reference, '') || COALESCE(', ' || enrolled_name, '')
                        || COALESCE(', ' || enrolled_email, '')
                    """, order: "project_key"
            ),
            archive: .copy(blanks: ["invitation_id"])),
        Table(
            "participants", report: .unaffected, account: [.account("user_id")],
            project: .delete(primaryKey: "project_key, user_id"),
            export: .list("joined", about: "NULL", value: "state", order: "project_key"), archive: .copy()),
        Table(
            "invitations", report: .unaffected, account: [.account("created_by"), .account("invitee_id")],
            project: .delete(primaryKey: "id"),
            export: .omit, archive: .omit),
        Table(
            "passes", report: .unaffected, account: [.account("user_id")], project: .delete(primaryKey: "id"),
            export: .omit, archive: .omit),
        Table(
            "devices", report: .unaffected,
            account: [
                .named("user_id", afterReports: true, first: { db, rows, _ in try db.devices.anonymize(where: rows) })
            ],
            project: .delete(), export: .list("devices", about: "id", value: "name"),
            archive: .copy(blanks: ["sign_in_id", "token_id"])),
        // Layers are the admin's, and their addresses hold keys, so archives leave them out.
        project("map_layers", primaryKey: "id", archive: .omit),
        project("project_layers", primaryKey: "project_key, layer_id", archive: .omit),
        project("areas", archive: .copy(references: ["area_key"])),
        project("places", archive: .copy(references: ["place_key"])),
        Table(
            "follows", report: .unaffected, account: [.account("user_id")],
            project: .deleteWith(parent: "places", by: "place_key", primaryKey: "place_key, user_id"),
            export: .list(
                "followed-places", about: "(SELECT id FROM places WHERE key = place_key)",
                value: "(SELECT name FROM places WHERE key = place_key)", order: "place_key"), archive: .copy()),
        project("crews", archive: .copy(references: ["crew_key"])),
        Table(
            "crew_members", report: .unaffected, account: [.account("user_id")],
            project: .deleteWith(parent: "crews", by: "crew_key", primaryKey: "crew_key, user_id"),
            export: .list(
                "crews", about: "NULL", value: "(SELECT name FROM crews WHERE key = crew_key)", order: "crew_key"),
            archive: .copy()),
        // `ReportWriter` removes a job that only an erased report's number had made.
        project("site_jobs", archive: .copy(references: ["job_key"])),
        Table(
            "job_documents", report: .unaffected, account: [],
            project: .deleteWith(parent: "site_jobs", by: "job_key", primaryKey: "id"), export: .omit,
            archive: .copy(blanks: ["upload_id"])),
        project("former_job_numbers", primaryKey: "project_key, number_key", archive: .copy()),
        Table(
            "galleries", report: .unaffected, account: [.named("link_owner_id")], project: .delete(), export: .omit,
            archive: .copy(blanks: ["secret_hash", "link_owner_id"])),
        project("letterheads", primaryKey: "project_key", archive: .copy()),
        project("terms", primaryKey: "project_key, version", archive: .copy()),
        Table(
            "acceptances", report: .unaffected, account: [.sent("user_id")],
            project: .delete(primaryKey: "project_key, user_id, version"),
            export: .list("accepted-terms", about: "NULL", value: "'version ' || version", order: "accepted_at"),
            archive: .copy()),
        project("triage_setups", primaryKey: "project_key", archive: .copy()),
        project("kept_figures", primaryKey: "project_key, measure, day, name", archive: .copy()),
        Table(
            "entrants", report: .unaffected, account: contactColumns,
            project: .delete(primaryKey: "project_key, user_id"),
            export: .list("entrant", about: "NULL", value: "real_name || ', ' || contact", order: "project_key"),
            archive: .copy()),
        project("results", primaryKey: "project_key", archive: .copy()),
        project("alert_rules", archive: .copy(references: ["rule_key"])),
        Table(
            "alert_recipients", report: .unaffected, account: [.account("user_id")],
            project: .deleteWith(parent: "alert_rules", by: "rule_key", primaryKey: "rule_key, user_id"), export: .omit,
            archive: .copy()),
        project("task_counts", primaryKey: "project_key, state", archive: .copy()),
        project("rounds", archive: .copy(references: ["round_key"])),
        Table(
            "tasks",
            // A clean-up stop quotes its report, and the digest would let someone verify a guess at that text.
            report: .blank(
                nulls: ["latitude", "longitude"], values: ["instructions": "''", "digest": "''"], where: \.cleanUpStops),
            account: [
                .sent(
                    "assignee_id", where: TaskQueries.tellsOfAssignee,
                    eraser: { db, rows, erasure in try db.tasks.forgetAssignee(where: rows, erasure) })
            ], project: .delete(), export: .list("tasks", about: "id", value: "name"),
            archive: .copy(references: ["task_key"])),
        Table(
            "task_words", report: .unaffected, account: [], project: .delete(primaryKey: "task_key, word"),
            export: .omit,
            archive: .copy()),
        Table(
            "task_steps", report: .unaffected,
            account: [
                .sent(
                    "actor_id", where: { $0.includesTaskAnswers ? "text <> '' AND \(isAnswer)" : "FALSE" },
                    eraser: { db, rows, _ in try db.run("UPDATE task_steps SET text = '' WHERE \(rows)") })
            ], project: .deleteWith(parent: "tasks", by: "task_key"),
            export: .list(
                "task-answers", about: "(SELECT id FROM tasks WHERE tasks.key = task_key)",
                value: "CASE WHEN \(isAnswer) THEN text ELSE '' END"), archive: .copy()),
        Table(
            "paths", report: .unaffected,
            account: [.sent("author_id", where: { $0.includesTaskAnswers ? "TRUE" : "task_key IS NULL" })],
            project: .delete(), export: .list("paths", about: "id", value: "points"), archive: .copy()),
        Table(
            "feedback", report: .unaffected, account: [.sent("author_id")], project: .delete(),
            export: .list("feedback", about: "NULL", value: "text"), archive: .copy()),
        Table(
            "import_runs", report: .unaffected, account: [.named("user_id")], project: .delete(), export: .omit,
            archive: .copy(references: ["run_key"])),
        // Its hashes tell nothing without the photos' random ids, which go when a report is erased.
        project("timestamps", archive: .copy(references: ["timestamp_key"])),
        project("daily_counts", primaryKey: "project_key, day", archive: .copy()),
        project("webhooks", primaryKey: "id", archive: .copy()),
    ]

    /// A way to reach someone is no record: it goes with their account, and when an owner erases them.
    private static let contactColumns: [PersonColumn] = [.account("user_id"), .sent("user_id")]

    private static let isAnswer: SQL = "step = \(TaskState.Step.provide.rawValue)"

    private static let ofReports: [Table] = [
        Table(
            "reports",
            // The row stays with its id and digest, so that sending the report again does not bring it back.
            report: .blank(
                nulls: [
                    "latitude", "longitude", "position_source", "cell", "public_latitude", "public_longitude",
                    "public_cell", "mapped_latitude", "mapped_longitude", "town", "town_country", "town_distance",
                    "taken_local", "utc_offset", "utc_offset_source", "place_key", "licence", "task_key",
                    "last_seen_at", "job_key", "shot", "before_photo_id", "ward", "street_address", "crew_id",
                    "removal_reason",
                ],
                values: [
                    "title": "''", "description": "''", "fields": "'{}'", "search_text": "''",
                    "local_date": "'1970-01-01'", "feed_cell": "\(FeedIndex.unlocatedLeaf)", "up_votes": "0",
                    "down_votes": "0",
                    "comment_count": "0", "sighting_count": "0",
                ], where: { "key IN \($0.keys)" }),
            account: [
                .named("author_id", afterReports: true), .named("deleted_by", setOnlyIf: "deleted_at IS NOT NULL"),
            ],
            project: .delete(), export: .withAccountOrReport,
            archive: .copy(references: ["report_key", "duplicate_of", "subject_key"])),
        report("photos", export: .withAccountOrReport, archive: .copy(blanks: ["upload_id"])),
        photo("photos_to_recognise"), photo("photo_writing"), photo("picture_vectors"),
        report("voice_notes", export: .withAccountOrReport, archive: .copy()), report("awaited_photos"),
        Table(
            "videos", report: .delete, account: [], project: .deleteWithPhoto, export: .withAccountOrReport,
            archive: .copy()),
        report("report_documents", export: .withAccountOrReport, archive: .copy(blanks: ["upload_id"])),
        Table(
            "imported_rows",
            // The hashes that identify the row stay, so that importing it again does not bring the report back.
            report: .blank(nulls: ["fingerprint"]) { "report_key IN \($0.keys)" }, account: [],
            project: .deleteWithReport(), export: .omit, archive: .copy()),
        report("import_changes", archive: .copy()),
        Table(
            "annotations", report: .delete, account: [.named("editor_id")], project: .deleteWithPhoto,
            export: .withAccountOrReport, archive: .copy()),
        Table(
            "whereabouts", report: .delete, account: [.named("author_id", afterReports: true)],
            project: .deleteWithPhoto, export: .omit,
            archive: .copy()),
    ]

    private static let reportID: SQL = "(SELECT id FROM reports WHERE reports.key = report_key)"

    private static let ofPeopleOnReports: [Table] = [
        Table(
            "reviews", report: .delete, account: [.named("reviewer_id")], project: .deleteWithReport(),
            export: .withAccountOrReport, archive: .copy()),
        Table(
            "votes", report: .delete,
            account: [
                // A vote that a published result rests on stays, without the voter's name.
                .sent(
                    "user_id", where: { _ in "NOT \(VoteQueries.isInResult)" },
                    eraser: { db, rows, erasure in try db.votes.withdraw(where: rows, at: erasure.now) })
            ],
            project: .deleteWithReport(primaryKey: "report_key, user_id"),
            export: .list("votes", about: reportID, value: "CAST(value AS TEXT)", order: "report_key"), archive: .copy()
        ),
        Table(
            "comments", report: .delete,
            account: [
                .sent(
                    "author_id", where: { _ in "comments.deleted_at IS NULL" },
                    eraser: { db, rows, erasure in try db.comments.erase(where: rows, at: erasure.now) })
            ],
            project: .deleteWithReport(), export: .list("comments", about: reportID, value: "text"),
            archive: .copy(references: ["comment_key"])),
        Table(
            "scores", report: .delete, account: [.named("juror_id")],
            project: .deleteWithReport(primaryKey: "report_key, juror_id"),
            export: .list("scores", about: reportID, value: "COALESCE(CAST(score AS TEXT), '')", order: "report_key"),
            archive: .copy()),
        // An erased entry keeps its place in the result, which shows it as withdrawn.
        Table(
            "result_entries", report: .unaffected, account: [], project: .deleteWithReport(), export: .omit,
            archive: .copy()),
        Table(
            "updates", report: .delete, account: [.sent("author_id", where: { _ in "is_public = \(false)" })],
            project: .deleteWithReport(), export: .list("updates", about: reportID, value: "text"), archive: .copy()),
        Table(
            "followers", report: .delete, account: contactColumns,
            project: .deleteWithReport(primaryKey: "report_key, user_id"),
            export: .list("followed-reports", about: reportID, value: "email", order: "report_key"),
            archive: .copy(blanks: ["awaits_mail"])),
        Table(
            "follow_links", report: .delete, account: contactColumns,
            project: .deleteWithReport(primaryKey: "secret_hash"), export: .omit, archive: .omit),
        Table(
            "flags", report: .delete, account: [.sent("user_id")],
            project: .deleteWithReport(primaryKey: "report_key, comment_key, user_id"),
            export: .list(
                "flags", about: reportID, value: "COALESCE(NULLIF(reason, ''), 'flagged')", order: "report_key"),
            archive: .copy()),
        Table(
            "sightings", report: .delete,
            account: [.sent("user_id", eraser: { db, rows, _ in try db.sightings.withdraw(where: rows) })],
            project: .deleteWithReport(primaryKey: "report_key, user_id"),
            export: .list("sightings", about: reportID, value: "'still there'", order: "report_key"), archive: .copy()),
    ]

    /// Logs, indexes and messages, which duplicate data from the other tables.
    private static let copies: [Table] = [
        Table(
            "events",
            report: .blank(nulls: ["changes"]) { erased in
                """
                key IN (
                    SELECT key FROM events WHERE project_key = \(erased.project) AND report_id IN \(erased.ids)
                    UNION ALL SELECT key FROM events WHERE project_key = \(erased.project) AND task_id IS NOT NULL
                        AND task_id IN (SELECT id FROM tasks WHERE \(erased.cleanUpStops)))
                """
            }, account: [.named("actor_id"), .named("member_id")], project: .delete(), export: .omit, archive: .copy()),
        Table(
            "notifications", report: .deleteRows { "report_key IS NOT NULL AND report_key IN \($0.keys)" },
            account: [.account("user_id"), .named("actor_id")], project: .delete(), export: .omit, archive: .omit),
        Table(
            "shares", report: .unaffected, account: [.sent("sender_id")], project: .delete(primaryKey: "secret_hash"),
            export: .omit, archive: .omit),
        Table(
            "mails",
            report: .blank(values: ["subject": "'Photos'", "message": "''"]) { erased in
                """
                project_key = \(erased.project) AND EXISTS (
                    SELECT 1 FROM reports AS erased
                    WHERE erased.key IN \(erased.keys) AND mails.reports LIKE '%' || erased.id || '%')
                """
            }, account: [.sent("sender_id")], project: .delete(),
            export: .list("mails", about: "id", value: "subject || ': ' || message"),
            archive: .copy(references: ["mail_key"], blanks: ["share_hash", "unsent_link"])),
        Table(
            "mail_recipients", report: .unaffected, account: [],
            project: .deleteWith(parent: "mails", by: "mail_key", primaryKey: "id"), export: .omit,
            archive: .copy(blanks: ["next_attempt_at"])),
        // The bodies also name people. `ErasePerson` replaces those names.
        Table(
            "webhook_deliveries",
            report: .custom(where: \.deliveries, by: { db, rows, _ in try db.webhooks.redactDeliveries(where: rows) }),
            account: [],
            project: .deleteWith(parent: "webhooks", by: "webhook_id", parentKey: "id"), export: .omit, archive: .omit),
        Table(
            "imports",
            report: .custom(where: \.imports, by: { db, rows, now in try db.imports.delete(where: rows, at: now) }),
            account: [
                .sent("user_id", eraser: { db, rows, erasure in try db.imports.delete(where: rows, at: erasure.now) })
            ],
            project: .delete(primaryKey: "id"), export: .omit, archive: .omit),
        Table(
            "report_texts",
            report: .custom(
                where: { "key IN \($0.keys) AND text <> ''" },
                by: { db, rows, _ in
                    for key: Int64 in try db.values("SELECT key FROM report_texts WHERE \(rows)") {
                        try SubstringIndex.reports.set("", for: key, in: db)
                    }
                }), account: [], project: .deleteWithReport(by: "key"), export: .omit, archive: .omit),
        report("report_values"),
        // These two hold only numbers. The newest row of `standing_changes` must stay, or a key that feed cursors hold
        // could be used again.
        Table(
            "reports_to_index", report: .unaffected, account: [], project: .deleteWithReport(), export: .omit,
            archive: .omit),
        Table(
            "standing_changes", report: .unaffected, account: [], project: .deleteWithReport(), export: .omit,
            archive: .omit),
        Table(
            "author_votes", report: .unaffected, account: [.derived("author_id")],
            project: .delete(primaryKey: "project_key, author_id"), export: .omit, archive: .copy()),
        // This holds only numbers, and must outlive the reports: it tells caches that they are gone.
        Table("report_changes", report: .unaffected, account: [], project: .unaffected, export: .omit, archive: .omit),
        // A report leaves the map's counts when it goes to the bin, and `FinishErasure` drops the feed's empty cells.
        project("map_cells", primaryKey: "project_key, is_rounded, level, cell, status", archive: .omit),
        project("feed_cells", primaryKey: "project_key, level, cell", archive: .copy()),
        Table(
            "map_changes",
            // The row stays, so that clients with a copy of the map learn that the report is gone.
            report: .blank(values: ["latitude": "0", "longitude": "0", "is_erased": "1"]) {
                "report_key IN \($0.keys) AND \(unindexed: "project_key") = \($0.project)"
            }, account: [], project: .delete(primaryKey: "project_key, number"), export: .omit, archive: .omit),
    ]
}
