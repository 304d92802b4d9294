import Database

extension Migration {
    /// Adds the map layers of admins, and each project's choice of them.
    static let mapLayers = Migration(
        23,
        sqlite: """
            CREATE TABLE map_layers (
                id TEXT PRIMARY KEY,
                project_key INTEGER REFERENCES projects,
                name TEXT NOT NULL,
                credit TEXT NOT NULL,
                service TEXT NOT NULL,
                address TEXT NOT NULL,
                layer TEXT,
                template TEXT NOT NULL,
                matrices TEXT NOT NULL,
                min_zoom INTEGER NOT NULL,
                max_zoom INTEGER NOT NULL,
                bbox TEXT,
                is_overlay INTEGER NOT NULL,
                is_imagery INTEGER NOT NULL,
                may_store INTEGER NOT NULL,
                sha256 TEXT,
                byte_count INTEGER
            ) STRICT;
            CREATE TABLE project_layers (
                project_key INTEGER NOT NULL REFERENCES projects,
                layer_id TEXT NOT NULL REFERENCES map_layers,
                place INTEGER NOT NULL,
                PRIMARY KEY (project_key, layer_id)
            ) STRICT;
            """,
        postgres: """
            CREATE TABLE map_layers (
                id TEXT COLLATE "C" PRIMARY KEY,
                project_key BIGINT REFERENCES projects DEFERRABLE,
                name TEXT COLLATE "C" NOT NULL,
                credit TEXT COLLATE "C" NOT NULL,
                service TEXT COLLATE "C" NOT NULL,
                address TEXT COLLATE "C" NOT NULL,
                layer TEXT COLLATE "C",
                template TEXT COLLATE "C" NOT NULL,
                matrices TEXT COLLATE "C" NOT NULL,
                min_zoom BIGINT NOT NULL,
                max_zoom BIGINT NOT NULL,
                bbox TEXT COLLATE "C",
                is_overlay BIGINT NOT NULL,
                is_imagery BIGINT NOT NULL,
                may_store BIGINT NOT NULL,
                sha256 TEXT COLLATE "C",
                byte_count BIGINT
            );
            CREATE TABLE project_layers (
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                layer_id TEXT COLLATE "C" NOT NULL REFERENCES map_layers DEFERRABLE,
                place BIGINT NOT NULL,
                PRIMARY KEY (project_key, layer_id)
            );
            """)
}
