import Synchronization

/// Hangs up on connections that take too long over a request's headers.
///
/// The library's own timeout starts again with every byte, so it alone would let a client drip them for ever.
final class HeaderWatch: Sendable {
    private let timeout: Duration
    private let deadlines = Mutex<[Int32: ContinuousClock.Instant]>([:])

    init(timeout: Duration) { self.timeout = timeout }

    func expectHeaders(on socket: Int32) { deadlines.withLock { $0[socket] = .now + timeout } }

    /// Call it before the socket is closed, too: its number will be used again.
    func forget(_ socket: Int32) { deadlines.withLock { $0[socket] = nil } }

    /// Returns when its task is cancelled.
    func run() async {
        while (try? await Task.sleep(for: timeout / 4)) != nil {
            deadlines.withLock { deadlines in
                for (socket, deadline) in deadlines where deadline < .now { hangUp(socket) }
            }
        }
    }
}
