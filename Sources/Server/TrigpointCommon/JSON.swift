/// An untyped JSON value, for documents that are built at run time.
package enum JSON: Encodable, Sendable {
    case string(String)
    case bool(Bool)
    case number(Double)
    case null
    case array([JSON])
    case object([String: JSON])

    package func encode(to encoder: any Encoder) throws {
        switch self {
        case .string(let value): try value.encode(to: encoder)
        case .bool(let value): try value.encode(to: encoder)
        case .number(let value): try value.encode(to: encoder)
        case .null: try Bool?.none.encode(to: encoder)
        case .array(let values): try values.encode(to: encoder)
        case .object(let members):
            // Keys are sorted, because some clients turn them into columns and need a stable order.
            var container = encoder.container(keyedBy: Name.self)
            for (key, value) in members.sorted(by: { $0.key < $1.key }) {
                try container.encode(value, forKey: Name(stringValue: key))
            }
        }
    }
}

extension JSON: ExpressibleByStringInterpolation, ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral {
    package init(stringLiteral value: String) { self = .string(value) }
    package init(arrayLiteral values: JSON...) { self = .array(values) }

    /// Members whose value is nil are left out.
    package init(dictionaryLiteral members: (String, JSON?)...) {
        self = .object(Dictionary(members) { _, last in last }.compactMapValues(\.self))
    }
}

extension JSON {
    package init(_ text: String?) { self = text.map(JSON.string) ?? .null }

    package subscript(key: String) -> JSON? { members[key] }

    package var members: [String: JSON] { if case .object(let members) = self { members } else { [:] } }
    package var items: [JSON] { if case .array(let items) = self { items } else { [] } }
    package var text: String? { if case .string(let text) = self { text } else { nil } }
}

private struct Name: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }

    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
}
