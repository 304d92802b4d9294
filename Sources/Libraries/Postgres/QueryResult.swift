import CPostgres
import Database

/// The result of a statement. It owns one `PGresult`.
final class QueryResult {
    private let handle: OpaquePointer

    init?(_ handle: OpaquePointer?) {
        guard let handle else { return nil }
        self.handle = handle
    }

    deinit { PQclear(handle) }

    var tag: String { String(cString: PQcmdStatus(handle)) }
    var changes: Int { Int(String(cString: PQcmdTuples(handle))) ?? 0 }

    var columnNames: [String] { (0..<PQnfields(handle)).map { String(cString: PQfname(handle, $0)) } }

    var firstRow: [DatabaseValue]? {
        guard PQntuples(handle) > 0 else { return nil }
        return (0..<PQnfields(handle)).map { column in
            PQgetisnull(handle, 0, column) == 1
                ? .null : DatabaseValue(wireText: PQgetvalue(handle, 0, column), type: PQftype(handle, column))
        }
    }

    /// Whether a write was refused because the server has become a read-only standby.
    var isReadOnlyRefusal: Bool { field("C") == "25006" }

    /// Returns the error, if the statement failed. PostgreSQL's detail text is omitted, because it can quote values.
    func failure(in sql: String) -> DatabaseError? {
        guard [PGRES_FATAL_ERROR, PGRES_BAD_RESPONSE].contains(PQresultStatus(handle)) else { return nil }
        // An error without a code comes from libpq itself, and means that the connection was lost.
        guard let code = field("C") else { return DatabaseError(.unavailable, "the connection was lost") }
        // The transient errors in PostgreSQL's appendix A: connection failures, conflicts, lack of resources, locks,
        // shutdowns, and a primary that has become a standby.
        let isTransient = ["08", "40", "53", "55P03", "57", "25006", "25P03"].contains(where: code.hasPrefix)
        return DatabaseError(
            code == "53100" ? .outOfSpace : isTransient ? .unavailable : .other, field("M") ?? code, in: sql)
    }

    private func field(_ letter: Unicode.Scalar) -> String? {
        PQresultErrorField(handle, Int32(letter.value)).map { String(cString: $0) }
    }
}
