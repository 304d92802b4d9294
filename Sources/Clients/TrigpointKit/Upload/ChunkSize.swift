import Synchronization

/// How many bytes one request may carry. A client's uploads share it, so that a proxy's limit is learnt only once.
final class ChunkSize: Sendable {
    /// The smallest chunk. With less, a large photo would need more requests than the server allows an upload.
    private static let smallest = 32 * 1024

    private let limit = Mutex(4 * 1024 * 1024)

    var bytes: Int { limit.withLock { $0 } }

    /// Halves the size after a chunk was refused. Returns false if it cannot get smaller.
    func shrink(below refused: Int) -> Bool {
        guard refused > Self.smallest else { return false }
        limit.withLock { $0 = min($0, max(refused / 2, Self.smallest)) }
        return true
    }
}
