import Foundation
import SystemSupport

/// A blocking TCP socket on the loopback interface.
final class Socket: Sendable {
    private let descriptor: Int32

    private init(_ descriptor: Int32) { self.descriptor = descriptor }

    private convenience init() throws {
        self.init(
            try systemCall("open a socket") { socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0) })
    }

    deinit { close(descriptor) }

    static func listening() throws -> (socket: Socket, port: Int) {
        let socket = try Socket()
        var address = loopback(port: 0)
        var length = socklen_t(MemoryLayout<sockaddr_in>.size)
        try withAddress(&address) { bind(socket.descriptor, $0, length) }
        try withAddress(&address) { getsockname(socket.descriptor, $0, &length) }
        try systemCall("listen") { listen(socket.descriptor, 128) }
        return (socket, Int(address.sin_port.bigEndian))
    }

    static func connected(to port: Int) throws -> Socket {
        let socket = try Socket()
        var address = loopback(port: port)
        try withAddress(&address) { connect(socket.descriptor, $0, socklen_t(MemoryLayout<sockaddr_in>.size)) }
        return socket
    }

    /// Accepts a connection. Returns nil once the socket has been shut down.
    func nextConnection() -> Socket? {
        (try? systemCall("accept") { accept(descriptor, nil, nil) }).map(Socket.init)
    }

    /// Returns the next bytes, or nil once the connection has ended.
    func receive() -> [UInt8]? {
        var buffer = [UInt8](repeating: 0, count: 256 * 1024)
        let count = (try? systemCall("receive") { recv(descriptor, &buffer, buffer.count, 0) }) ?? 0
        return count > 0 ? Array(buffer[..<count]) : nil
    }

    func receiveAll() -> [UInt8] {
        var bytes: [UInt8] = []
        while let more = receive() { bytes += more }
        return bytes
    }

    func send(_ bytes: [UInt8]) throws {
        var rest = bytes[...]
        while !rest.isEmpty {
            let sent = try systemCall("send") {
                rest.withUnsafeBytes { Glibc.send(descriptor, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL)) }
            }
            rest = rest.dropFirst(sent)
        }
    }

    func finishSending() { shutdown(descriptor, Int32(SHUT_WR)) }
    func shutDown() { shutdown(descriptor, Int32(SHUT_RDWR)) }

    private static func loopback(port: Int) -> sockaddr_in {
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_port = UInt16(port).bigEndian
        address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
        return address
    }

    private static func withAddress(
        _ address: inout sockaddr_in, _ call: (UnsafeMutablePointer<sockaddr>) -> Int32
    ) throws {
        _ = try withUnsafeMutablePointer(to: &address) { pointer in
            try pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) { generic in
                try systemCall("address a socket") { call(generic) }
            }
        }
    }
}
