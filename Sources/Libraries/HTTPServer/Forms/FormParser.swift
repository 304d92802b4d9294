import HTTPBody

/// Turns a form's bytes, which may be split anywhere, into its parts.
protocol FormParser: AnyObject {
    func parse(_ bytes: UnsafeRawBufferPointer) throws(RequestBody.Failure) -> [FormPiece]
    /// Returns the last pieces. Throws if the form is cut short.
    func finish() throws(RequestBody.Failure) -> [FormPiece]
}

/// Returns the parser for a request's `Content-Type`, or nil if that is not a form's.
func formParser(for connection: OpaquePointer) -> (any FormParser)? {
    let type = HeaderValue(Headers(connection: connection)["Content-Type"] ?? "")
    switch type.token {
    case "multipart/form-data": return MultipartParser(contentType: type)
    case "application/x-www-form-urlencoded": return URLEncodedParser(connection: connection)
    default: return nil
    }
}
