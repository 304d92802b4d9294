import Database

extension Migration {
    static let forms = Migration(
        2,
        sqlite: """
            CREATE TABLE form_versions (
                project_key INTEGER NOT NULL REFERENCES projects,
                version INTEGER NOT NULL,
                forms TEXT NOT NULL,
                PRIMARY KEY (project_key, version)
            ) STRICT;

            INSERT INTO form_versions
            SELECT projects.key, 1, json_array(json_object('key', 'report', 'name', 'Report', 'fields', json((
                SELECT json_group_array(json_object('key', value, 'kind', 'text', 'is_required', json('true')))
                FROM (SELECT DISTINCT value FROM json_each(settings, '$.required_fields'))
            )))) FROM projects;

            ALTER TABLE projects ADD COLUMN form_version INTEGER NOT NULL DEFAULT 1;
            ALTER TABLE projects ADD COLUMN private_fields TEXT NOT NULL DEFAULT '[]';
            ALTER TABLE reports ADD COLUMN form TEXT NOT NULL DEFAULT 'report';
            ALTER TABLE reports ADD COLUMN form_version INTEGER NOT NULL DEFAULT 1;
            ALTER TABLE users ADD COLUMN phone TEXT;
            """,
        postgres: """
            CREATE TABLE form_versions (
                project_key BIGINT NOT NULL REFERENCES projects DEFERRABLE,
                version BIGINT NOT NULL,
                forms TEXT COLLATE "C" NOT NULL,
                PRIMARY KEY (project_key, version)
            );
            ALTER TABLE projects ADD COLUMN form_version BIGINT NOT NULL DEFAULT 1;
            ALTER TABLE projects ADD COLUMN private_fields TEXT COLLATE "C" NOT NULL DEFAULT '[]';
            ALTER TABLE reports ADD COLUMN form TEXT COLLATE "C" NOT NULL DEFAULT 'report';
            ALTER TABLE reports ADD COLUMN form_version BIGINT NOT NULL DEFAULT 1;
            ALTER TABLE users ADD COLUMN phone TEXT COLLATE "C";
            """)
}
