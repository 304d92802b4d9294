import SystemSupport

extension Response {
    /// Creates a response with a file, or with the one byte range that the request asks for (RFC 9110, section 14).
    ///
    /// A `Range` that is malformed or has several parts is ignored, which that section allows.
    public init(file: File, size: Int, entityTag: String, answering request: Request) {
        self.init(headers: ["Accept-Ranges": "bytes", "ETag": entityTag], body: .file(file))
        guard request.method == "GET", request.headers["If-Range"] ?? entityTag == entityTag,
            let wanted = request.headers["Range"].flatMap({ Self.range(in: $0, size: size) })
        else { return }
        if wanted.isEmpty {
            (status, body, headers["Content-Range"]) = (416, .data(.init()), "bytes */\(size)")
        } else {
            (status, body) = (206, .part(wanted, of: file))
            headers["Content-Range"] = "bytes \(wanted.lowerBound)-\(wanted.upperBound - 1)/\(size)"
        }
    }

    /// Parses a `Range` header. Returns nil if it is to be ignored, and an empty range if it lies outside the file.
    private static func range(in header: String, size: Int) -> Range<Int>? {
        guard let match = header.wholeMatch(of: /bytes=([0-9]*)-([0-9]*)/.ignoresCase()) else { return nil }
        func position(_ digits: Substring) -> Int? { digits.isEmpty ? nil : Int(digits) ?? .max }
        switch (position(match.1), position(match.2)) {
        case (nil, let length?): return size - min(length, size)..<size
        case (let first?, let last) where first <= last ?? .max:
            return min(first, size)..<min(last ?? .max, size - 1) + 1
        default: return nil
        }
    }
}
