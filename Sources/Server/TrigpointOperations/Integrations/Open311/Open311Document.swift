import TrigpointAPI
import TrigpointCommon

/// An Open311 response, which can be written as XML or JSON.
package indirect enum Open311Document: Sendable {
    case text(String?)
    case number(Double?)
    case flag(Bool)
    /// A list, with the element name that its items have in XML.
    case list(String, [Open311Document])
    case record(KeyValuePairs<String, Open311Document>)

    /// - Parameter root: The name of the outermost element.
    package func xml(root: String) -> String { XML.declaration + "\n" + xml(named: root) }

    package var json: JSON {
        switch self {
        case .text(let text): JSON(text)
        case .number(let number): number.map(JSON.number) ?? .null
        case .flag(let flag): .bool(flag)
        case .list(_, let items): .array(items.map(\.json))
        case .record(let members): .object(Dictionary(uniqueKeysWithValues: members.map { ($0, $1.json) }))
        }
    }

    func xml(named name: String) -> String {
        let content =
            switch self {
            case .text(let text): text?.escapedForXML ?? ""
            case .number(let number): number.map { FieldValue.number($0).description } ?? ""
            case .flag(let flag): String(flag)
            case .list(let item, let items): items.map { $0.xml(named: item) }.joined()
            case .record(let members): members.map { $1.xml(named: $0) }.joined()
            }
        return XML.element(name, attributes: [], content)
    }
}

extension Timestamp {
    /// The time without fractional seconds, which some clients cannot parse.
    var toTheSecond: String { description.dropLast(5) + "Z" }
}
