import CXML2
import Foundation

/// The simple properties of an XMP packet, read by libxml2.
struct XMPPacket {
    enum Namespace: String {
        case rdf = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
        case tiff = "http://ns.adobe.com/tiff/1.0/"
        case exif = "http://ns.adobe.com/exif/1.0/"
        case exifEX = "http://cipa.jp/exif/1.0/"
        case basic = "http://ns.adobe.com/xap/1.0/"
        case photoshop = "http://ns.adobe.com/photoshop/1.0/"
        case dublinCore = "http://purl.org/dc/elements/1.1/"
        case panorama = "http://ns.google.com/photos/1.0/panorama/"
        case dji = "http://www.dji.com/drone-dji/1.0/"
        case parrot = "http://www.parrot.com/drone-parrot/1.0/"
    }

    private struct Name: Hashable {
        let namespace: Namespace
        let local: String
    }

    private static let maxLength = 4 << 20

    private var properties: [Name: String] = [:]

    init?(_ bytes: [UInt8]) {
        guard bytes.count <= Self.maxLength else { return nil }
        let text = String(decoding: bytes.prefix { $0 != 0 }, as: UTF8.self)
        // XMP has no use for a DTD, and without one there are no entities to expand or fetch.
        guard strstr(text, "<!DOCTYPE") == nil else { return nil }
        let options = [XML_PARSE_NONET, XML_PARSE_IGNORE_ENC, XML_PARSE_NOERROR, XML_PARSE_NOWARNING]
        let flags = options.reduce(0) { $0 | Int32($1.rawValue) }
        guard let document = xmlReadMemory(text, Int32(text.utf8.count), nil, "UTF-8", flags) else { return nil }
        defer { xmlFreeDoc(document) }
        readDescriptions(from: xmlDocGetRootElement(document))
    }

    subscript(namespace: Namespace, name: String) -> String? {
        properties[Name(namespace: namespace, local: name)]
    }

    /// Stops at the outermost descriptions: those nested in them are about other pictures, such as ingredients.
    /// libxml2 refuses documents more than 256 levels deep, which bounds the recursion.
    private mutating func readDescriptions(from first: xmlNodePtr?) {
        for element in elements(from: first) {
            guard name(element.ns, element.name) == Name(namespace: .rdf, local: "Description") else {
                readDescriptions(from: element.children)
                continue
            }
            var next = element.properties
            while let attribute = next?.pointee {
                record(name(attribute.ns, attribute.name), text: attribute.children)
                next = attribute.next
            }
            for child in elements(from: element.children) {
                // A text in several languages is a list, whose first item is the default.
                let list = Array(elements(from: child.children)).first {
                    name($0.ns, $0.name) == Name(namespace: .rdf, local: "Alt")
                }
                record(
                    name(child.ns, child.name),
                    text: list.map { Array(elements(from: $0.children)).first?.children } ?? child.children)
            }
        }
    }

    private mutating func record(_ name: Name?, text node: xmlNodePtr?) {
        guard let name, let node = node?.pointee, let content = node.content,
            node.type == XML_TEXT_NODE || node.type == XML_CDATA_SECTION_NODE
        else { return }
        properties[name] = String(cString: content).trimmingCharacters(in: .whitespacesAndNewlines)
    }

    private func elements(from first: xmlNodePtr?) -> some Sequence<xmlNode> {
        let siblings = first.map { Array(sequence(first: $0) { $0.pointee.next }) } ?? []
        return siblings.lazy.filter { $0.pointee.type == XML_ELEMENT_NODE }.map(\.pointee)
    }

    private func name(_ namespace: xmlNsPtr?, _ local: UnsafePointer<xmlChar>?) -> Name? {
        guard let address = namespace?.pointee.href, let local else { return nil }
        return Namespace(rawValue: String(cString: address)).map { Name(namespace: $0, local: String(cString: local)) }
    }
}
