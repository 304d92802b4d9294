import CXML2

/// Turns XML into events as it arrives, with libxml2. It refuses entities, so there is none to expand or fetch.
final class XMLStream {
    enum Event {
        /// A start tag. Names have no namespace prefix.
        case start(String, attributes: [String: String])
        /// An end tag, with the text since the previous tag.
        case end(String, text: String)
    }

    private static let maxDepth = 200
    /// Limits for one tag. libxml2 compares each of its attributes with every other.
    private static let (maxTagBytes, maxAttributes) = (100_000, 1000)
    private static let pieceBytes = 1 << 16
    private static let initialised: Void = xmlInitParser()

    private let maxTextBytes: Int
    private var context: xmlParserCtxtPtr?
    private var events: [(line: Int, event: Event)] = []
    private var text: [UInt8] = []
    private var depth = 0
    private var failure: String?
    private var hasBegun = false

    init(maxTextBytes: Int, allowsDoctype: Bool = false) {
        self.maxTextBytes = maxTextBytes
        _ = Self.initialised
        var handler = xmlSAXHandler()
        handler.initialized = XML_SAX2_MAGIC
        handler.startElementNs = { context, name, _, _, namespaceCount, _, count, _, attributes in
            if Int(namespaceCount) + Int(count) > XMLStream.maxAttributes {
                stream(context)?.stop("has a tag with more than \(XMLStream.maxAttributes) attributes")
                return
            }
            stream(context)?.start(name, attributeCount: count, attributes)
        }
        handler.endElementNs = { context, name, _, _ in stream(context)?.end(name) }
        handler.characters = { stream($0)?.collect($1, count: $2) }
        handler.cdataBlock = handler.characters
        handler.entityDecl = { context, _, _, _, _, _ in stream(context)?.stop("declares an entity") }
        if !allowsDoctype {
            handler.internalSubset = { context, _, _, _ in
                stream(context)?.stop("has a DOCTYPE, which is not read. Remove it")
            }
        }
        handler.serror = { context, error in
            guard let error = error?.pointee, error.level == XML_ERR_FATAL else { return }
            let cause = error.message.map { String(cString: $0).prefix { !$0.isNewline }.prefix(200) } ?? ""
            stream(context)?.note("is not well-formed XML (\(cause))")
        }
        context = xmlCreatePushParserCtxt(&handler, Unmanaged.passUnretained(self).toOpaque(), nil, 0, nil)
        // NOENT only turns `&amp;` in attributes into `&`, as no other entity can be declared.
        xmlCtxtUseOptions(context, Int32(XML_PARSE_NONET.rawValue | XML_PARSE_NOENT.rawValue))
    }

    deinit { xmlFreeParserCtxt(context) }

    /// Parses the next bytes, and returns their events. Pass nil at the end of the file.
    func read(_ bytes: [UInt8]?) throws(FormatError) -> [(line: Int, event: Event)] {
        // Editors leave empty lines before the declaration, which XML forbids.
        let content = hasBegun ? bytes?[...] ?? [] : bytes?.drop { [0x09, 0x0A, 0x0D, 0x20].contains($0) } ?? []
        hasBegun = hasBegun || !content.isEmpty
        var rest = content
        repeat {
            rest.prefix(Self.pieceBytes).withUnsafeBytes {
                _ = xmlParseChunk(
                    context, $0.baseAddress?.assumingMemoryBound(to: CChar.self), Int32($0.count), bytes == nil ? 1 : 0)
            }
            rest = rest.dropFirst(Self.pieceBytes)
            if unfinishedTagBytes > Self.maxTagBytes { stop("has a tag of more than 100 kB") }
        } while !rest.isEmpty && failure == nil
        if context?.pointee.wellFormed != 1 { note("is not well-formed XML") }
        if let failure { throw FormatError(failure) }
        defer { events = [] }
        return events
    }

    private var line: Int { Int(context?.pointee.input?.pointee.line ?? 0) }

    private var unfinishedTagBytes: Int {
        guard let parser = context, parser.pointee.instate == XML_PARSER_START_TAG,
            let start = parser.pointee.input?.pointee.cur, let end = parser.pointee.input?.pointee.end
        else { return 0 }
        return end - start
    }

    /// Handles a start tag. Each attribute is five pointers: its name, prefix and namespace, and the start and end of
    /// its value.
    private func start(
        _ name: UnsafePointer<xmlChar>?, attributeCount: Int32, _ parts: UnsafeMutablePointer<UnsafePointer<xmlChar>?>?
    ) {
        depth += 1
        guard let name, depth <= Self.maxDepth else { return stop("is nested more than \(Self.maxDepth) levels deep") }
        var attributes: [String: String] = [:]
        for index in 0..<Int(attributeCount) {
            guard let key = parts?[index * 5], let start = parts?[index * 5 + 3], let end = parts?[index * 5 + 4] else {
                continue
            }
            attributes[String(cString: key)] = String(
                decoding: UnsafeBufferPointer(start: start, count: end - start), as: UTF8.self)
        }
        text.removeAll(keepingCapacity: true)
        events.append((line, .start(String(cString: name), attributes: attributes)))
    }

    private func end(_ name: UnsafePointer<xmlChar>?) {
        depth -= 1
        events.append((line, .end(name.map { String(cString: $0) } ?? "", text: String(decoding: text, as: UTF8.self))))
        text.removeAll(keepingCapacity: true)
    }

    private func collect(_ bytes: UnsafePointer<xmlChar>?, count: Int32) {
        text += UnsafeBufferPointer(start: bytes, count: Int(count))
        if text.count > maxTextBytes { stop("has an element with more than \(maxTextBytes / 1_000_000) MB of text") }
    }

    private func note(_ complaint: String) { failure = failure ?? "Line \(line) \(complaint)." }

    private func stop(_ complaint: String) {
        note(complaint)
        xmlStopParser(context)
    }
}

private func stream(_ context: UnsafeMutableRawPointer?) -> XMLStream? {
    context.map { Unmanaged<XMLStream>.fromOpaque($0).takeUnretainedValue() }
}
