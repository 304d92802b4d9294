import Database

extension Migration {
    static let reviews = Migration(
        5,
        """
        CREATE TABLE reviews (
            key INTEGER PRIMARY KEY,
            report_key INTEGER NOT NULL REFERENCES reports,
            id TEXT NOT NULL,
            action TEXT NOT NULL,
            text TEXT NOT NULL,
            given_status TEXT,
            reviewer_id TEXT REFERENCES users,
            created_at INTEGER NOT NULL,
            UNIQUE (report_key, id)
        ) STRICT;

        CREATE TABLE annotations (
            photo_id TEXT PRIMARY KEY REFERENCES photos,
            version INTEGER NOT NULL,
            marks TEXT NOT NULL,
            editor_id TEXT REFERENCES users,
            updated_at INTEGER NOT NULL
        ) STRICT;

        CREATE INDEX reports_in_work_list ON reports (status, project_key, created_at, key) WHERE deleted_at IS NULL;

        UPDATE projects SET settings = json_set(settings, '$.review', json_object(
            'approved', json_extract(settings, '$.statuses[1]'), 'rejected', json_extract(settings, '$.statuses[2]')
        ))
        WHERE json_extract(settings, '$.statuses')
            IN ('["submitted","approved","rejected"]', '["submitted","accepted","declined"]');
        """)
}
