import Foundation
import SystemSupport

/// A TCP socket that is bound and listening.
public struct Listener: Sendable {
    public struct UnknownHost: Error, CustomStringConvertible {
        public let description: String
    }

    let descriptor: Int32
    /// The port that the socket is bound to. If 0 was requested, the system has chosen it.
    public let port: UInt16

    public init(host: String, port: UInt16) throws {
        var hints = addrinfo()
        hints.ai_socktype = Int32(SOCK_STREAM.rawValue)
        hints.ai_flags = AI_PASSIVE | AI_NUMERICSERV
        var results: UnsafeMutablePointer<addrinfo>?
        let status = getaddrinfo(host, String(port), &hints, &results)
        guard status == 0, let address = results?.pointee else {
            throw UnknownHost(description: "cannot listen on \(host): \(String(cString: gai_strerror(status)))")
        }
        defer { freeaddrinfo(results) }

        let action = "listen on \(host):\(port)"
        let type = address.ai_socktype | Int32(SOCK_CLOEXEC.rawValue | SOCK_NONBLOCK.rawValue)
        let descriptor = try systemCall(action) { socket(address.ai_family, type, 0) }
        do {
            // Without this, a restart would wait for the old connections to expire.
            var on: Int32 = 1
            setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &on, socklen_t(MemoryLayout.size(ofValue: on)))
            try systemCall(action) { bind(descriptor, address.ai_addr, address.ai_addrlen) }
            try systemCall(action) { listen(descriptor, SOMAXCONN) }
            var length = address.ai_addrlen
            try systemCall(action) { getsockname(descriptor, address.ai_addr, &length) }
        } catch {
            close(descriptor)
            throw error
        }
        self.descriptor = descriptor
        // The port is at the same offset in IPv4 and IPv6 addresses.
        self.port = UInt16(bigEndian: UnsafeRawPointer(address.ai_addr).load(as: sockaddr_in.self).sin_port)
    }
}
