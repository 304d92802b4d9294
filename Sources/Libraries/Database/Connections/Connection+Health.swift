extension Connection {
    /// What the whole database takes on disk.
    public func byteCount() throws -> Int {
        try value(
            driver.dialect == .sqlite
                ? "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
                : "SELECT pg_database_size(current_database())") ?? 0
    }

    /// What is wrong with the database's own structure. PostgreSQL has its own tools for that.
    public func damage() throws -> [String] {
        guard driver.dialect == .sqlite else { return [] }
        return try rows("PRAGMA integrity_check(20)") { try $0.next(String.self) }.filter { $0 != "ok" }
            + rows(#"SELECT DISTINCT "table", parent FROM pragma_foreign_key_check"#) {
                try "rows of \($0.next(String.self)) refer to missing rows of \($0.next(String.self))"
            }
    }

    /// The tables whose columns are not those that the migrations up to the database's format make.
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

    /// Without those that only serve as an index.
    func sqliteTables() throws -> [String] {
        try rows(
            """
            SELECT name FROM pragma_table_list
            WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name
            """
        ) { try $0.next() }
    }
}
