/// An element of a document that is small enough to hold in memory. Names have no namespace prefix.
struct XMLTree {
    let name: String
    let attributes: [String: String]
    private(set) var text = ""
    private(set) var children: [XMLTree] = []

    /// Reads the root element. A DOCTYPE is passed over.
    static func root(of document: [UInt8]) throws(FormatError) -> XMLTree {
        let stream = XMLStream(maxTextBytes: 1_000_000, allowsDoctype: true)
        var open: [XMLTree] = []
        for (_, event) in try stream.read(document) + stream.read(nil) {
            switch event {
            case .start(let name, let attributes): open.append(XMLTree(name: name, attributes: attributes))
            case .end(_, let text):
                guard var element = open.popLast() else { continue }
                element.text = text.split(whereSeparator: \.isWhitespace).joined(separator: " ")
                guard !open.isEmpty else { return element }
                open[open.count - 1].children.append(element)
            }
        }
        throw FormatError("The document is empty.")
    }

    /// The elements at a path of names below this one.
    func all(_ path: String...) -> [XMLTree] {
        path.reduce([self]) { parents, name in parents.flatMap(\.children).filter { $0.name == name } }
    }

    /// The text of the first child with this name.
    subscript(name: String) -> String? { children.first { $0.name == name }?.text }

    /// The numbers in the text of the first child with this name.
    func numbers(_ name: String) -> [Double] { self[name]?.split(separator: " ").compactMap { Double($0) } ?? [] }
}
