import SystemSupport

/// A SQLite file for transferring rows from one store to another. Every method blocks the thread.
public enum PortableDatabase {
    /// Creates or migrates the file, and runs `body` in one transaction. Nothing is synced to disk.
    public static func with<Value>(path: String, migrations: [Migration], _ body: (Connection) throws -> Value) throws
        -> Value
    {
        let db = try Connection(path: path, as: .temporary)
        // The file may be untrusted, and should hold no code but that of the migrations.
        let code: [String] = try db.values("SELECT sql FROM sqlite_schema WHERE type IN ('trigger', 'view')")
        guard code.allSatisfy({ statement in migrations.contains { $0.sqlite.contains(statement + ";") } }) else {
            throw DatabaseError(.other, "the file holds triggers or views")
        }
        try db.migrate(through: migrations)
        return try db.transaction(writing: true, body)
    }
}

extension Connection {
    /// Saves a snapshot of the database as a SQLite file. The file appears at `path` only when complete and synced.
    func saveCopy(at path: String, _ schema: Schema) throws {
        let unfinished = "\(path).\(UInt32.random(in: 0 ... .max)).part"
        defer { FileSystem.discard(unfinished) }
        // Create the file here, so that only its owner can read it.
        let file = try File(creating: unfinished)
        switch driver.dialect {
        case .sqlite: try run("VACUUM INTO \(unfinished)")
        case .postgres:
            try transaction(writing: false) { db in
                try PortableDatabase.with(path: unfinished, migrations: schema.migrations) {
                    try db.replaceRows(in: $0, schema)
                }
            }
        }
        try file.sync()
        try FileSystem.move(unfinished, to: path)
    }

}
