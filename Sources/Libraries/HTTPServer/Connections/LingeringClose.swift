import Foundation

/// Lets a client read an error response that is sent before its request body has arrived.
///
/// Closing a socket with unread input resets the connection, and the client would see a network error instead of the
/// reason. So a copy of the socket stays open for a while, and what still arrives on it is thrown away.
enum LingeringClose {
    private static let queue = DispatchQueue(label: "http.linger")
    private static let longestWait = DispatchTimeInterval.seconds(10)

    static func begin(on socket: Int32) {
        let copy = fcntl(socket, F_DUPFD_CLOEXEC, 0)
        guard copy >= 0 else { return }
        let source = DispatchSource.makeReadSource(fileDescriptor: copy, queue: queue)
        source.setEventHandler {
            let received = withUnsafeTemporaryAllocation(byteCount: 256 * 1024, alignment: 1) {
                recv(copy, $0.baseAddress, $0.count, Int32(MSG_DONTWAIT))
            }
            if received == 0 || received < 0 && errno != EAGAIN { source.cancel() }
        }
        source.setCancelHandler { close(copy) }
        source.resume()
        queue.asyncAfter(deadline: .now() + longestWait, execute: DispatchWorkItem { source.cancel() })
    }
}
