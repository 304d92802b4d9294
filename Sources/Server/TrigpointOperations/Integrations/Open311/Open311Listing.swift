import Formats
import TrigpointAPI
import TrigpointCommon

/// A list that is made and sent in parts. Open311 has no cursor, so a page cannot end early at a size.
package struct Open311Listing: Sendable {
    /// Makes further items, in a transaction of its own.
    typealias Part = @Sendable (Open311Reader) throws -> [Open311Document]

    private let itemName: String
    private let first: [Open311Document]
    private let rest: [Part]

    init(_ itemName: String, parts: [Part], with reader: Open311Reader) throws {
        (self.itemName, first, rest) = (itemName, try parts.first?(reader) ?? [], Array(parts.dropFirst()))
    }

    /// The whole list, unless it has further parts.
    package var document: Open311Document? { rest.isEmpty ? .list(itemName, first) : nil }

    /// Writes the list of a project.
    ///
    /// - Parameter root: The name of the outermost element of XML. Nil stands for JSON.
    package func write(
        xmlRoot root: String?, from open311: Open311, slug: String, origin: String,
        to output: ([UInt8]) async throws -> Void
    ) async throws {
        var separator: [UInt8] = []
        func text(of items: [Open311Document]) throws -> [UInt8] {
            var bytes: [UInt8] = []
            for item in items {
                bytes += try root == nil ? separator + item.json.fastJSONBytes() : Array(item.xml(named: itemName).utf8)
                separator = [UInt8(ascii: ",")]
            }
            return bytes
        }
        let (opening, closing) = root.map { ("\(XML.declaration)\n<\($0)>", "</\($0)>") } ?? ("[", "]")
        try await output(Array(opening.utf8) + text(of: first))
        for part in rest {
            let items = try await open311.read(slug, origin: origin, part)
            if !items.isEmpty { try await output(text(of: items)) }
        }
        try await output(Array(closing.utf8))
    }
}
