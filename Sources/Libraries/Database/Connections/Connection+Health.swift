extension Connection {
    /// Returns the size of the whole database on disk, in bytes.
    public func byteCount() throws -> Int {
        try value(
            driver.dialect == .sqlite
                ? "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
                : "SELECT pg_database_size(current_database())") ?? 0
    }

    /// Returns the problems that SQLite's integrity and foreign key checks find. Always empty on PostgreSQL, which has
    /// its own tools for that.
    public func integrityProblems() throws -> [String] {
        guard driver.dialect == .sqlite else { return [] }
        let corruption = try values("PRAGMA integrity_check(20)", as: String.self).filter { $0 != "ok" }
        let query: SQL = #"SELECT DISTINCT "table" AS child, parent FROM pragma_foreign_key_check"#
        let orphans: [String] = try rows(query) { row in
            let (child, parent): (String, String) = try (row["child"], row["parent"])
            return "rows of \(child) refer to missing rows of \(parent)"
        }
        return corruption + orphans
    }

    /// The number of the last migration that the database has had.
    public func schemaFormat() throws -> Int { try driver.format() }

    /// Returns the tables whose columns differ from what the migrations up to the database's format would create.
    public func tables(notMatching schema: Schema) throws -> [String] {
        let schema = try schema.upTo(format: driver.format())
        return try PortableDatabase.with(path: ":memory:", migrations: schema.migrations) { model in
            try model.sqliteTables().filter { try model.driver.columns(of: $0) != driver.columns(of: $0) }
        }
    }

    func readStartOfEachTable() throws {
        guard driver.dialect == .sqlite else { return }
        for table in try sqliteTables() { try run(SQL(composed: "SELECT * FROM \"\(table)\" LIMIT 1")) }
    }

    /// Returns the names of the ordinary tables, without SQLite's own and those of full-text indexes.
    func sqliteTables() throws -> [String] {
        try values(
            """
            SELECT name FROM pragma_table_list
            WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name
            """)
    }
}
