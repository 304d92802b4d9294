import Database

extension [Migration] {
    /// The outbox's migrations. Unsent work outlives any release of an app, so append to this list and never change an
    /// existing entry.
    ///
    /// `sending` is not stored: after a crash, whatever was being sent is waiting again. Times are in milliseconds.
    static let outbox = [
        Migration(
            1,
            sqlite: """
                CREATE TABLE items (
                    key INTEGER PRIMARY KEY,
                    id TEXT NOT NULL UNIQUE,
                    server TEXT NOT NULL,
                    user_id TEXT NOT NULL,
                    project TEXT NOT NULL,
                    draft TEXT NOT NULL,
                    enrolment TEXT NOT NULL,
                    enqueued_at INTEGER NOT NULL,
                    state TEXT NOT NULL,
                    failure_code TEXT,
                    failure TEXT,
                    retry_at INTEGER,
                    setbacks INTEGER NOT NULL
                );
                CREATE INDEX items_by_state ON items (state, server);

                CREATE TABLE photos (
                    item_id TEXT NOT NULL REFERENCES items (id) ON DELETE CASCADE,
                    position INTEGER NOT NULL,
                    name TEXT NOT NULL,
                    byte_count INTEGER NOT NULL,
                    sha256 TEXT NOT NULL,
                    copy_name TEXT,
                    path_in_place TEXT,
                    state TEXT NOT NULL,
                    failure_code TEXT,
                    failure TEXT,
                    sent_byte_count INTEGER NOT NULL,
                    upload_id TEXT,
                    PRIMARY KEY (item_id, position),
                    CHECK ((copy_name IS NULL) <> (path_in_place IS NULL))
                );
                """)
    ]
}
