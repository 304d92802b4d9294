/// A failed statement. It names the SQL but never the bound values, which may be private.
public struct DatabaseError: Error, CustomStringConvertible {
    package enum Kind { case outOfSpace, unavailable, other }

    package let kind: Kind
    public let message: String
    private let sql: String?

    package init(_ kind: Kind, _ message: String, in sql: String? = nil) {
        (self.kind, self.message, self.sql) = (kind, message, sql)
    }

    public var isOutOfSpace: Bool { kind == .outOfSpace }
    /// Whether the database is unreachable or busy. If the connection broke during a commit, the commit may or may not
    /// have happened.
    public var isUnavailable: Bool { kind == .unavailable }

    public var description: String { "database error: \(message)" + (sql.map { ", in: \($0)" } ?? "") }
}
