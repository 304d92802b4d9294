import CPostgres
import Database

/// One `PGresult`.
final class Reply {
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

    /// Whether the server has become a standby.
    var isReadOnlyRefusal: Bool { field("C") == "25006" }

    /// Without its detail, which can quote values.
    func failure(in sql: String) -> DatabaseError? {
        guard [PGRES_FATAL_ERROR, PGRES_BAD_RESPONSE].contains(PQresultStatus(handle)) else { return nil }
        // With no code it comes from libpq itself, which has lost the server.
        guard let code = field("C") else { return DatabaseError(.unavailable, "the connection was lost") }
        // The classes and codes of PostgreSQL's appendix A that pass: connections, conflicts, resources, locks,
        // shutdowns, and a primary that has become a standby.
        let passes = ["08", "40", "53", "55P03", "57", "25006", "25P03"].contains(where: code.hasPrefix)
        return DatabaseError(
            code == "53100" ? .outOfSpace : passes ? .unavailable : .other, field("M") ?? code, in: sql)
    }

    private func field(_ letter: Unicode.Scalar) -> String? {
        PQresultErrorField(handle, Int32(letter.value)).map { String(cString: $0) }
    }
}
