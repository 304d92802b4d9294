/// Returns the message of a WMS's or WMTS's error document, or nil if the bytes are something else.
public func serviceException(in document: [UInt8]) -> String? {
    (try? XMLTree.root(of: document))?.exceptionText
}

extension XMLTree {
    var exceptionText: String? { (all("ServiceException") + all("Exception", "ExceptionText")).first?.text }

    /// Reads a capabilities document whose root has one of these names.
    static func capabilities(in document: [UInt8], of service: String, roots: [String]) throws(FormatError) -> XMLTree {
        let root = try? XMLTree.root(of: document)
        if let root, roots.contains(root.name) { return root }
        throw FormatError(
            root?.exceptionText.map { "The service refused: \($0.prefix(200))" }
                ?? "The answer is not the capabilities of a \(service).")
    }
}

/// The EPSG codes under which services offer Web Mercator.
let webMercatorCodes = ["3857", "900913", "3785"]
