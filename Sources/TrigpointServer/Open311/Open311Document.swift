import Formats
import Foundation
import HTTPServer
import TrigpointAPI

/// A reply, which can be written as either of the protocol's formats.
indirect enum Open311Document: Sendable {
    case text(String?)
    case number(Double?)
    case flag(Bool)
    /// XML names its items.
    case list(String, [Open311Document])
    case record(KeyValuePairs<String, Open311Document>)

    /// - Parameter root: XML's outermost element.
    func response(root: String, asXML: Bool, status: Int = 200) throws -> Response {
        guard asXML else {
            return try .json(json, status: status, mediaType: "application/json; charset=utf-8").forAnyOrigin
        }
        let text = #"<?xml version="1.0" encoding="utf-8"?>"# + "\n" + xml(named: root)
        return Response(
            status: status, headers: ["Content-Type": "text/xml; charset=utf-8"], body: .data(Data(text.utf8))
        ).forAnyOrigin
    }

    private var json: JSON {
        switch self {
        case .text(let text): JSON(text)
        case .number(let number): number.map(JSON.number) ?? .null
        case .flag(let flag): .bool(flag)
        case .list(_, let items): .array(items.map(\.json))
        case .record(let members): .object(Dictionary(uniqueKeysWithValues: members.map { ($0, $1.json) }))
        }
    }

    private func xml(named name: String) -> String {
        let content =
            switch self {
            case .text(let text): text?.escapedForXML ?? ""
            case .number(let number): number.map { FieldValue.number($0).description } ?? ""
            case .flag(let flag): String(flag)
            case .list(let item, let items): items.map { $0.xml(named: item) }.joined()
            case .record(let members): members.map { $1.xml(named: $0) }.joined()
            }
        return content.isEmpty ? "<\(name)/>" : "<\(name)>\(content)</\(name)>"
    }
}

extension Timestamp {
    /// Without the fraction, which some clients cannot read.
    var toTheSecond: String { description.dropLast(5) + "Z" }
}
