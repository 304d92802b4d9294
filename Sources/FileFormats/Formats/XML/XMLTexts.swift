/// The text of each element of a small XML document, by the element's name and in the document's order.
public func xmlTexts(in document: [UInt8]) throws -> [String: [String]] {
    let stream = XMLStream(maxTextBytes: 50_000_000)
    var texts: [String: [String]] = [:]
    for case (_, .end(let name, let text)) in try stream.read(document) + stream.read(nil) {
        texts[name, default: []].append(text)
    }
    return texts
}
