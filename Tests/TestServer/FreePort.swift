import Glibc
import Synchronization

/// Hands out ports below Linux's ephemeral range, so that a port stays free while its server restarts.
enum FreePort {
    private static let untried = Mutex((UInt16(10_000)..<20_000).shuffled())

    /// Returns a port that has not been handed out yet. If none is left it returns 0, which lets the system choose.
    static func next() -> UInt16 {
        while let port = untried.withLock({ $0.popLast() }) {
            if !isListenedOn(port) { return port }
        }
        return 0
    }

    /// Whether the port is in use. This binds but does not listen, because a listening socket could linger in a child
    /// process that another test is starting.
    private static func isListenedOn(_ port: UInt16) -> Bool {
        let descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
        defer { close(descriptor) }
        var on: Int32 = 1
        setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &on, socklen_t(MemoryLayout.size(ofValue: on)))
        var address = sockaddr_in()
        (address.sin_family, address.sin_port) = (sa_family_t(AF_INET), port.bigEndian)
        address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
        let size = socklen_t(MemoryLayout.size(ofValue: address))
        return withUnsafePointer(to: address) { pointer in
            pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) { bind(descriptor, $0, size) != 0 }
        }
    }
}
