import CPostgres
import Database
import Foundation

/// The OIDs of PostgreSQL's built-in types.
private enum TypeID {
    static let (boolean, bigint, smallint, integer, text): (Oid, Oid, Oid, Oid, Oid) = (16, 20, 21, 23, 25)
    static let (real, double, numeric): (Oid, Oid, Oid) = (700, 701, 1700)
}

extension DatabaseValue {
    /// The parameter's type, or nil for a null, which is written into the SQL instead. As in SQLite, NaN is null.
    var typeID: Oid? {
        switch self {
        case .null: nil
        case .integer: TypeID.bigint
        case .real(let number): number.isNaN ? nil : TypeID.double
        case .text: TypeID.text
        }
    }

    var wireText: String? {
        switch self {
        case .null: nil
        case .integer(let number): String(number)
        case .real(let number): number.isNaN ? nil : String(number)
        case .text(let text): text.escapingZeros
        }
    }

    init(wireText text: UnsafePointer<CChar>, type: Oid) {
        self =
            switch type {
            case TypeID.bigint, TypeID.integer, TypeID.smallint: .integer(strtoll(text, nil, 10))
            case TypeID.boolean: .integer(text.pointee == UInt8(ascii: "t") ? 1 : 0)
            case TypeID.double, TypeID.real: Double(String(cString: text)).map(Self.real) ?? .null
            // PostgreSQL returns a sum of integers as `numeric`.
            case TypeID.numeric:
                Int64(String(cString: text)).map(Self.integer) ?? Double(String(cString: text)).map(Self.real) ?? .null
            default: .text(String(cString: text).unescapingZeros)
            }
    }
}

// PostgreSQL's text cannot hold U+0000, so it is escaped with the noncharacter U+FFFF, which also escapes itself. The
// escaped text is stored, so this encoding must never change.
extension String {
    private static let escape: Unicode.Scalar = "\u{FFFF}"

    fileprivate var escapingZeros: String {
        guard utf8.contains(where: { $0 == 0 || $0 == 0xEF }) else { return self }
        return String(
            UnicodeScalarView(
                unicodeScalars.flatMap { $0 == "\0" ? [Self.escape, "0"] : $0 == Self.escape ? [$0, $0] : [$0] }))
    }

    fileprivate var unescapingZeros: String {
        guard utf8.contains(0xEF) else { return self }
        var (plain, rest) = (UnicodeScalarView(), unicodeScalars[...])
        while let scalar = rest.popFirst() {
            plain.append(scalar == Self.escape && rest.popFirst() == "0" ? "\0" : scalar)
        }
        return String(plain)
    }
}

/// Calls `body` with the strings as the null-terminated array of C strings that libpq takes.
func withCStrings<Value>(_ strings: [String], _ body: (UnsafePointer<UnsafePointer<CChar>?>) -> Value) -> Value {
    let copies = strings.map { strdup($0) }
    defer { for copy in copies { free(copy) } }
    return body(copies.map { UnsafePointer($0) } + [nil])
}
