/// One connection to one database system. Every method blocks.
package protocol Driver: AnyObject {
    var dialect: SQL.Dialect { get }

    /// Returns the number of rows that were changed. `visit` may run other statements.
    func execute(_ sql: SQL, _ visit: (inout Row) throws -> Void) throws -> Int
    /// - Parameter wantsKeys: Without it, the result may be empty.
    func insert(_ rows: Insertions, wantsKeys: Bool) throws -> [Int64?]

    /// A reader gets one snapshot. Writers take turns, across all processes.
    func begin(writing: Bool) throws
    func commit() throws
    func rollBack()

    /// The number of the last migration, or zero.
    func format() throws -> Int
    func apply(_ migration: Migration) throws
    func columns(of table: String) throws -> [String]
    func deferReferences() throws
    /// Sees to it that new keys come after those that have been inserted as given.
    func skipUsedKeys(of table: String) throws
}

extension SQL {
    package enum Dialect: Sendable { case sqlite, postgres }
}
