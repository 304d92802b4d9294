import Foundation

/// Ends a connection without closing its descriptor, which the library owns.
func hangUp(_ socket: Int32) { shutdown(socket, Int32(SHUT_RDWR)) }

/// Whether the connection is broken or, if that counts, the peer has closed its sending half.
func hasEnded(_ socket: Int32, orHalfClosed countsHalfClose: Bool) -> Bool {
    // POLLRDHUP, which Swift's Glibc module leaves out. Errors and hang-ups are reported without being asked for.
    var entry = pollfd(fd: socket, events: countsHalfClose ? 0x2000 : 0, revents: 0)
    return poll(&entry, 1, 0) > 0
}

func numericHost(of address: UnsafePointer<sockaddr>?) -> String? {
    guard let address else { return nil }
    let isIPv6 = address.pointee.sa_family == AF_INET6
    let length = socklen_t(isIPv6 ? MemoryLayout<sockaddr_in6>.size : MemoryLayout<sockaddr_in>.size)
    return withUnsafeTemporaryAllocation(of: CChar.self, capacity: 64) { host in
        guard let start = host.baseAddress,
            getnameinfo(address, length, start, socklen_t(host.count), nil, 0, NI_NUMERICHOST) == 0
        else { return nil }
        return String(cString: start)
    }
}
