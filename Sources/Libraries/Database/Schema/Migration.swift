/// One step in the history of a schema. Once released, its SQL must never change.
public struct Migration: Sendable {
    public let number: Int
    public let sqlite: String
    /// The SQL for PostgreSQL, or nil for a schema that exists only in SQLite.
    public let postgres: String?

    public init(_ number: Int, sqlite: StaticString, postgres: StaticString? = nil) {
        (self.number, self.sqlite, self.postgres) = (number, sqlite.description, postgres?.description)
    }
}

public struct NewerSchemaError: Error, Equatable, CustomStringConvertible {
    public let found: Int
    public let supported: Int

    public var description: String {
        "the data was written by a newer release (format \(found); this release reads up to \(supported)). "
            + "Upgrade the program; the data has not been changed."
    }
}

extension Connection {
    /// Applies the pending migrations in one transaction, so that a crash or a second process never leaves half of
    /// them.
    ///
    /// - Parameter prepare: Called with the current format, outside a transaction, before an existing database changes.
    func migrate(through migrations: [Migration], prepare: (_ format: Int) throws -> Void = { _ in }) throws {
        let supported = migrations.last?.number ?? 0
        func format() throws -> Int {
            let found = try driver.format()
            guard found <= supported else { throw NewerSchemaError(found: found, supported: supported) }
            return found
        }
        let before = try transaction(writing: false) { _ in try format() }
        guard before < supported else { return }
        if before > 0 { try prepare(before) }
        try transaction(writing: true) { _ in
            let found = try format()
            for migration in migrations where migration.number > found {
                try driver.apply(migration)
            }
        }
    }
}
