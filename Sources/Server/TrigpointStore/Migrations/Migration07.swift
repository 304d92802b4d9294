import Database

extension Migration {
    static let webhooks = Migration(
        7,
        """
        CREATE TABLE webhooks (
            id TEXT PRIMARY KEY,
            project_key INTEGER NOT NULL REFERENCES projects,
            url TEXT NOT NULL,
            events TEXT NOT NULL,
            secret TEXT NOT NULL,
            is_enabled INTEGER NOT NULL,
            allows_private_address INTEGER NOT NULL,
            origin TEXT NOT NULL,
            created_at INTEGER NOT NULL
        ) STRICT;
        CREATE INDEX webhooks_by_project ON webhooks (project_key);

        CREATE TABLE webhook_deliveries (
            key INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            webhook_id TEXT NOT NULL REFERENCES webhooks ON DELETE CASCADE,
            action TEXT NOT NULL,
            report_id TEXT,
            created_at INTEGER NOT NULL,
            status INTEGER,
            state TEXT NOT NULL,
            attempts INTEGER NOT NULL,
            error TEXT,
            next_attempt_at INTEGER,
            share_hash TEXT,
            body TEXT NOT NULL
        ) STRICT;
        CREATE INDEX webhook_deliveries_by_webhook ON webhook_deliveries (webhook_id, key);
        CREATE INDEX webhook_deliveries_by_time ON webhook_deliveries (created_at);
        """)
}
