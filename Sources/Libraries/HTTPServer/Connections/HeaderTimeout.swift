import Synchronization

/// Disconnects clients that take too long to send a request's headers.
///
/// libmicrohttpd's own timeout restarts with every byte, so a client could otherwise send headers slowly for ever.
final class HeaderTimeout: Sendable {
    private let timeout: Duration
    private let deadlines = Mutex<[Int32: ContinuousClock.Instant]>([:])

    init(timeout: Duration) { self.timeout = timeout }

    func expectHeaders(on socket: Int32) { deadlines.withLock { $0[socket] = .now + timeout } }

    /// Cancels the deadline. Also call this before the socket is closed, because its descriptor will be reused.
    func forget(_ socket: Int32) { deadlines.withLock { $0[socket] = nil } }

    /// Checks the deadlines periodically, until its task is cancelled.
    func run() async {
        while (try? await Task.sleep(for: timeout / 4)) != nil {
            deadlines.withLock { deadlines in
                for (socket, deadline) in deadlines where deadline < .now { hangUp(socket) }
            }
        }
    }
}
