/// A connection to one database system, SQLite or PostgreSQL. Every method blocks the thread.
package protocol Driver: AnyObject {
    var dialect: SQL.Dialect { get }
    /// While there is a watch, a statement fails soon after the watch says that it should stop.
    var watch: ReadWatch? { get set }

    /// Runs a statement, and returns the number of rows that it changed. `visit` may run other statements.
    func execute(_ sql: SQL, _ visit: (inout Row) throws -> Void) throws -> Int
    /// Inserts the rows and returns their keys. Unless `wantsKeys` is set, the result may be empty.
    func insert(_ rows: InsertBatch, wantsKeys: Bool) throws -> [Int64?]

    /// Begins a transaction. A reader sees one snapshot. Writers run one at a time, across all processes.
    func begin(writing: Bool) throws
    func commit() throws
    func rollBack()

    /// Returns the schema version: the number of the last migration that was applied, or zero.
    func format() throws -> Int
    func apply(_ migration: Migration) throws
    func columns(of table: String) throws -> [String]
    func deferForeignKeys() throws
    /// Makes sure that generated keys are higher than the keys that were inserted explicitly.
    func advanceKeySequence(of table: String) throws
}

extension SQL {
    package enum Dialect: Sendable { case sqlite, postgres }
}
