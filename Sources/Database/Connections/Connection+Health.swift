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
}
