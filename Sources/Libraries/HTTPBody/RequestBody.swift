/// A request's body, which is streamed and can be read only once. A slow reader applies backpressure to the client.
///
/// A client that sent `Expect: 100-continue` gets its `100 Continue` only at the first read.
public struct RequestBody: Sendable {
    public enum Failure: Error, Equatable {
        /// The connection was closed, too slow or interrupted. Everything that arrived has been delivered.
        case incomplete
        case malformedForm
        case tooLarge(limit: Int)
    }

    public enum ReadMode: Sendable { case raw, form }

    /// Where the bytes come from: a connection, or memory in a test.
    public protocol Source: Sendable {
        /// Returns the next piece, or nil at the end. In raw mode, every piece is `FormPiece.bytes`.
        func nextPiece(as reading: ReadMode) async throws(Failure) -> FormPiece?
        /// Stops delivering the body.
        func abandon()
    }

    /// The `Content-Length`. Nil for a chunked body.
    public let declaredLength: Int?
    private let source: any Source

    public init(declaredLength: Int?, source: any Source) {
        (self.declaredLength, self.source) = (declaredLength, source)
    }

    /// Returns the next bytes, or nil at the end.
    public func nextChunk() async throws(Failure) -> [UInt8]? {
        guard case .bytes(let bytes) = try await source.nextPiece(as: .raw) else { return nil }
        return bytes
    }

    /// Returns the next piece of a multipart or URL-encoded form, or nil at the end.
    public func nextFormPiece() async throws(Failure) -> FormPiece? {
        try await source.nextPiece(as: .form)
    }

    public func collect(upTo limit: Int) async throws(Failure) -> [UInt8] {
        guard declaredLength ?? 0 <= limit else { throw .tooLarge(limit: limit) }
        var whole: [UInt8] = []
        while let chunk = try await nextChunk() {
            whole += chunk
            guard whole.count <= limit else { throw .tooLarge(limit: limit) }
        }
        return whole
    }

    /// Reads the text fields of a small form. If a name is repeated, the last value wins.
    public func collectForm(upTo limit: Int) async throws(Failure) -> [String: String] {
        guard declaredLength ?? 0 <= limit else { throw .tooLarge(limit: limit) }
        var (fields, current, size) = ([String: [UInt8]](), "", 0)
        while let piece = try await nextFormPiece() {
            switch piece {
            case .part(let name, _): (current, fields[name]) = (name, [])
            case .bytes(let bytes): fields[current, default: []] += bytes
            }
            size += piece.size
            guard size <= limit else { throw .tooLarge(limit: limit) }
        }
        return fields.mapValues { String(decoding: $0, as: UTF8.self) }
    }

    /// Drops the connection. The reader gets what has arrived, and then `Failure.incomplete`.
    public func interrupt() { source.abandon() }
}
