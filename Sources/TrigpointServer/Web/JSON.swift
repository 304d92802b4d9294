/// A JSON document that is put together piece by piece.
enum JSON: Encodable, Sendable {
    case string(String)
    case bool(Bool)
    case array([JSON])
    case object([String: JSON])

    func encode(to encoder: any Encoder) throws {
        switch self {
        case .string(let value): try value.encode(to: encoder)
        case .bool(let value): try value.encode(to: encoder)
        case .array(let values): try values.encode(to: encoder)
        case .object(let members): try members.encode(to: encoder)
        }
    }
}

extension JSON: ExpressibleByStringInterpolation, ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral {
    init(stringLiteral value: String) { self = .string(value) }
    init(arrayLiteral values: JSON...) { self = .array(values) }

    /// Members whose value is nil are left out.
    init(dictionaryLiteral members: (String, JSON?)...) {
        self = .object(Dictionary(members) { _, last in last }.compactMapValues(\.self))
    }
}
