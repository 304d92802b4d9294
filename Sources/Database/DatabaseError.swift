import CSQLite
import SystemSupport

/// A failed statement. It names the SQL but never the bound values, which may be private.
public struct DatabaseError: Error, CustomStringConvertible {
    let code: Int32
    public let message: String
    let sql: String
    var systemCode: Int32 = 0

    public var isOutOfSpace: Bool {
        code == SQLITE_FULL || code == SQLITE_IOERR && SystemError("write", code: systemCode).isOutOfSpace
    }

    public var description: String { "database error \(code): \(message), in: \(sql)" }
}
