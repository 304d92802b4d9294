import SystemSupport

/// A SQLite file for carrying rows from one store to another. Every method blocks.
public enum PortableDatabase {
    /// Makes the file or brings it up to date, and lends it inside one transaction. Nothing is synced.
    public static func with<Value>(path: String, migrations: [Migration], _ body: (Connection) throws -> Value) throws
        -> Value
    {
        let db = try Connection(path: path, as: .temporary)
        // The file may come from elsewhere, and tables are all that it should hold.
        guard try db.value("SELECT COUNT(*) FROM sqlite_schema WHERE type IN ('trigger', 'view')") == 0 else {
            throw DatabaseError(.other, "the file holds triggers or views")
        }
        try db.migrate(through: migrations)
        return try db.transaction(writing: true, body)
    }
}

extension Connection {
    /// Saves the database as it is at one moment, as a SQLite file. That is whole and synced once it has its name.
    func saveCopy(at path: String, _ schema: Schema) throws {
        let unfinished = "\(path).\(UInt32.random(in: 0 ... .max)).part"
        defer { FileSystem.discard(unfinished) }
        // Made first, so that only its owner can read it.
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
