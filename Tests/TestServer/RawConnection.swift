import Foundation
import SystemSupport

/// A loopback connection that sends exactly the bytes it is given, to test requests that no HTTP client would make.
package final class RawConnection: Sendable {
    package struct Reply: Sendable {
        package let status: Int
        /// The headers, keyed by lowercased name.
        package let headers: [String: String]
        package let body: [UInt8]

        package var text: String { String(decoding: body, as: UTF8.self) }
    }

    private let descriptor: Int32
    private let thread = BlockingPool(label: "raw-connection", threads: 1)

    package init(port: UInt16) throws {
        let type = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue)
        let descriptor = try systemCall("open a socket") { socket(AF_INET, type, 0) }
        self.descriptor = descriptor
        // The timeout makes a broken server fail a test instead of hanging it.
        var timeout = timeval(tv_sec: 60, tv_usec: 0)
        for option in [SO_RCVTIMEO, SO_SNDTIMEO] {
            setsockopt(descriptor, SOL_SOCKET, option, &timeout, socklen_t(MemoryLayout<timeval>.size))
        }
        var on: Int32 = 1
        setsockopt(descriptor, Int32(IPPROTO_TCP), TCP_NODELAY, &on, socklen_t(MemoryLayout<Int32>.size))

        var address = sockaddr_in()
        (address.sin_family, address.sin_port) = (sa_family_t(AF_INET), port.bigEndian)
        address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
        _ = try withUnsafeBytes(of: address) { bytes in
            try systemCall("connect") {
                connect(descriptor, bytes.baseAddress?.assumingMemoryBound(to: sockaddr.self), socklen_t(bytes.count))
            }
        }
    }

    deinit { close(descriptor) }

    package func hangUp() { shutdown(descriptor, Int32(SHUT_RDWR)) }

    /// Closes only the sending half, as some simple clients do after their request.
    package func finishSending() { shutdown(descriptor, Int32(SHUT_WR)) }

    package func send(_ bytes: some Collection<UInt8>) async throws {
        let copy = Array(bytes)
        try await thread.run { try self.transmit(copy) }
    }

    package func sendHead(_ method: String, _ path: String, _ headers: [String: String] = [:]) async throws {
        let fields = headers.merging(["Host": "localhost"]) { given, _ in given }.map { "\($0): \($1)\r\n" }
        try await send("\(method) \(path) HTTP/1.1\r\n\(fields.joined())\r\n".utf8)
    }

    /// Returns the next response, or nil if the server has closed the connection.
    package func reply() async throws -> Reply? {
        try await thread.run { _ in
            guard let head = try self.receiveHead() else { return nil }
            let lines = String(decoding: head, as: UTF8.self).split(whereSeparator: \.isNewline)
            let fields = lines.dropFirst().map { line in
                (line.prefix { $0 != ":" }.lowercased(), String(line.drop { $0 != ":" }.dropFirst(2)))
            }
            let headers = Dictionary(fields) { first, _ in first }
            return Reply(
                status: Int(lines[0].split(separator: " ")[1]) ?? 0, headers: headers,
                body: try self.receive(headers["content-length"].flatMap { Int($0) } ?? 0))
        }
    }

    /// Reads to the end of a streamed response whose head `reply` has returned.
    package func skipChunks() async throws {
        try await thread.run { _ in
            let end = Array("\r\n0\r\n\r\n".utf8)
            var last = Array("\r\n".utf8)
            while last != end {
                let more = try self.receiveSome(65_536)
                if more.isEmpty { return }
                last = (last + more).suffix(end.count)
            }
        }
    }

    private func transmit(_ bytes: [UInt8]) throws {
        var sent = 0
        while sent < bytes.count {
            let count = bytes[sent...].withUnsafeBytes {
                Glibc.send(descriptor, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL))
            }
            guard count >= 0 || errno == EINTR else { throw SystemError("send") }
            sent += max(count, 0)
        }
    }

    /// Reads the status line and headers. It peeks first, so that the body stays in the socket.
    private func receiveHead() throws -> [UInt8]? {
        var head: [UInt8] = []
        while true {
            let seen = try head + receiveSome(4096, flags: Int32(MSG_PEEK))
            guard seen.count > head.count else { return nil }
            let end = Data(seen).range(of: Data("\r\n\r\n".utf8))?.upperBound
            head += try receive((end ?? seen.count) - head.count)
            if end != nil { return head }
        }
    }

    /// Reads `count` bytes, or fewer if the connection ends first.
    private func receive(_ count: Int) throws -> [UInt8] {
        var bytes: [UInt8] = []
        while bytes.count < count {
            let more = try receiveSome(min(count - bytes.count, 65_536))
            if more.isEmpty { break }
            bytes += more
        }
        return bytes
    }

    /// Reads up to `limit` bytes. The result is empty once the connection has ended.
    private func receiveSome(_ limit: Int, flags: Int32 = 0) throws -> [UInt8] {
        try Array(unsafeUninitializedCapacity: limit) { buffer, count in
            var received: Int
            repeat {
                received = recv(descriptor, buffer.baseAddress, limit, flags)
            } while received < 0 && errno == EINTR
            guard received >= 0 || errno == ECONNRESET else { throw SystemError("receive") }
            count = max(received, 0)
        }
    }
}

extension TestServer {
    package func connect() throws -> RawConnection { try RawConnection(port: UInt16(url.port ?? 0)) }
}
