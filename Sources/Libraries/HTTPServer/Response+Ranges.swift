import SystemSupport

extension Response {
    /// Creates a response with a file, or with the one byte range that the request asks for (RFC 9110, section 14).
    ///
    /// A `Range` that is malformed or has several parts is ignored, which that section allows.
    public init(file: File, size: Int, entityTag: String, answering request: Request) {
        self.init(headers: ["Accept-Ranges": "bytes", "ETag": entityTag], body: .file(file))
        guard let wanted = request.range(inFileOf: size, entityTag: entityTag) else { return }
        self.init(range: wanted, of: size, entityTag: entityTag, body: .part(wanted, of: file))
    }

    /// Creates a response whose body is one range of a file. An empty range lies outside the file.
    public init(range: Range<Int>, of size: Int, entityTag: String, body: Body) {
        let span = range.isEmpty ? "*" : "\(range.lowerBound)-\(range.upperBound - 1)"
        self.init(
            status: range.isEmpty ? 416 : 206,
            headers: ["Accept-Ranges": "bytes", "ETag": entityTag, "Content-Range": "bytes \(span)/\(size)"],
            body: range.isEmpty ? .data(.init()) : body)
    }
}

extension Request {

    /// Returns the bytes that are asked for: nil for the whole file, and an empty range if they lie outside it.
    public func range(inFileOf size: Int, entityTag: String) -> Range<Int>? {
        guard method == "GET", headers["If-Range"] ?? entityTag == entityTag,
            let match = headers["Range"]?.wholeMatch(of: /bytes=([0-9]*)-([0-9]*)/.ignoresCase())
        else { return nil }
        func position(_ digits: Substring) -> Int? { digits.isEmpty ? nil : Int(digits) ?? .max }
        switch (position(match.1), position(match.2)) {
        case (nil, let length?): return size - min(length, size)..<size
        case (let first?, let last) where first <= last ?? .max:
            return min(first, size)..<min(last ?? .max, size - 1) + 1
        default: return nil
        }
    }
}
