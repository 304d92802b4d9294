import Foundation
import Subprocess
import Synchronization
import SystemSupport

/// A running worker and the socket to it. Every method blocks.
final class WorkerProcess: Sendable {
    /// The worker ended without reading the request, so the picture is not to blame.
    struct ExitedEarly: Error, CustomStringConvertible {
        let description = "the imaging worker ended before it read a request"
    }

    private struct Limits {
        let deadline: SuspendingClock.Instant
        let memory: Int
    }

    private static let maxReplyLength = 64 << 10

    let id: pid_t
    /// The socket to the worker. Unlike a pipe, it can be written without risking SIGPIPE, and it reports an unread
    /// request.
    private let socket: Int32
    private let isReaped = Mutex(false)

    init(command: [String]) throws {
        var ends: [Int32] = [-1, -1]
        try systemCall("connect to an imaging worker") {
            socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends)
        }
        defer { close(ends[1]) }
        do {
            id = try spawn(command, channel: ends[1])
        } catch {
            close(ends[0])
            throw error
        }
        socket = ends[0]
    }

    deinit {
        end()
        close(socket)
    }

    /// Sends a request and waits for its reply. If it throws, the worker cannot be used again.
    func exchange<Reply: Decodable>(_ request: some Encodable, timeout: Duration, memory: Int) throws -> Reply {
        let limits = Limits(deadline: .now + timeout, memory: memory)
        do {
            try sendLine(Array(JSONEncoder().encode(request)), within: limits)
            return try JSONDecoder().decode(Reply.self, from: receiveLine(within: limits))
        } catch let error as SystemError where error.code == EPIPE || error.code == ECONNRESET {
            throw ExitedEarly()
        } catch is DecodingError {
            throw ImagingError.crashed
        }
    }

    /// Kills and reaps the process. It does so only once, because the id may then be reused.
    func end() {
        isReaped.withLock { isReaped in
            guard !isReaped else { return }
            isReaped = true
            kill(id, SIGKILL)
            shutdown(socket, Int32(SHUT_RDWR))
            _ = try? systemCall("reap an imaging worker") { waitpid(id, nil, 0) }
        }
    }

    private func sendLine(_ line: [UInt8], within limits: Limits) throws {
        var unsent = ArraySlice(line + [UInt8(ascii: "\n")])
        while !unsent.isEmpty {
            try wait(for: POLLOUT, within: limits)
            let sent = try systemCall("write to an imaging worker") {
                unsent.withUnsafeBytes { send(socket, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL | MSG_DONTWAIT)) }
            }
            unsent = unsent.dropFirst(sent)
        }
    }

    private func receiveLine(within limits: Limits) throws -> Data {
        var line = Data()
        var buffer = [UInt8](repeating: 0, count: 4096)
        while line.last != UInt8(ascii: "\n") {
            try wait(for: POLLIN, within: limits)
            let count = try systemCall("read from an imaging worker") { recv(socket, &buffer, buffer.count, 0) }
            guard count > 0, line.count < Self.maxReplyLength else { throw ImagingError.crashed }
            line.append(contentsOf: buffer.prefix(count))
        }
        return line
    }

    /// Watches the worker's memory meanwhile. A resource limit would also count its threads' unused stacks.
    private func wait(for event: Int32, within limits: Limits) throws {
        var watched = pollfd(fd: socket, events: Int16(event), revents: 0)
        while true {
            let left = (limits.deadline - .now).wholeMilliseconds
            let ready = try systemCall("wait for an imaging worker") {
                poll(&watched, 1, Int32(min(left, memoryCheckInterval)))
            }
            guard ready == 0 else { return }
            guard left > memoryCheckInterval else { throw ImagingError.timedOut }
            guard allocatedBytes(ofProcess: id) <= limits.memory else {
                throw ImagingError.tooLarge(needed: 2 * limits.memory, available: limits.memory)
            }
        }
    }
}

extension Duration {
    /// The duration in milliseconds, rounded up and clamped between zero and a week.
    var wholeMilliseconds: Int {
        Int((min(max(self, .zero), .seconds(7 * 86_400)) / .milliseconds(1)).rounded(.up))
    }
}
