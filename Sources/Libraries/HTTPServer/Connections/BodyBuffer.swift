import HTTPBody
import SystemSupport

/// The part of a body that has arrived and not yet been read.
struct BodyBuffer {
    /// The number of bytes that one request may buffer before its client has to wait.
    private static let capacity = 512 * 1024

    private var pieces = Queue<FormPiece>()
    private var size = 0
    private var ending: Result<Void, RequestBody.Failure>?

    var isFull: Bool { size >= Self.capacity }
    var hasEnded: Bool { ending != nil }
    var isReadable: Bool { !pieces.isEmpty || hasEnded }

    mutating func append(_ arrived: [FormPiece]) {
        for piece in arrived {
            size += piece.size
            // Merge adjacent chunks, so that a busy reader wakes for one large write instead of many small ones.
            if case .bytes(let more) = piece, case .bytes = pieces.last, case .bytes(var run) = pieces.popLast() {
                run += more
                pieces.append(.bytes(run))
            } else {
                pieces.append(piece)
            }
        }
    }

    /// Marks the body as complete or failed. Later calls are ignored.
    mutating func end(with failure: RequestBody.Failure?) {
        ending = ending ?? failure.map(Result.failure) ?? .success(())
    }

    mutating func next() throws(RequestBody.Failure) -> FormPiece? {
        guard let piece = pieces.popFirst() else {
            try ending?.get()
            return nil
        }
        size -= piece.size
        return piece
    }
}
