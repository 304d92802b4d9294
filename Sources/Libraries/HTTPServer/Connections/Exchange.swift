import CMicrohttpd
import HTTPBody
import Synchronization

/// One request and its response, passed between a libmicrohttpd thread and the handler's task.
///
/// libmicrohttpd calls `proceed` whenever it can make progress. While the handler works, the connection is suspended;
/// the handler resumes it by reading or by responding.
final class Exchange: RequestBody.Source {
    private enum Stage {
        /// The library allows a response before the body and after it, but not in between.
        case beforeBody, inBody, afterBody
    }

    // Unchecked because of the pointers, which are used only under the lock and only until `close()`.
    private struct State: @unchecked Sendable {
        var connection: OpaquePointer?
        var stage: Stage
        var pace: UploadRateMonitor
        var reading: RequestBody.ReadMode?
        var parser: (any FormParser)?
        var buffer = BodyBuffer()
        /// The bytes that `waitForBody` has collected, before the handler has said how to read them.
        var unparsed: [UInt8]?
        var reader: CheckedContinuation<Void, Never>?
        var response: Response?
        var outgoing = OutgoingBytes()
        var isSuspended = false
        var isAbandoned = false
    }

    private let state: Mutex<State>

    init(connection: OpaquePointer, hasBody: Bool, timeout: Duration) {
        var initial = State(
            connection: connection, stage: hasBody ? .beforeBody : .inBody, pace: UploadRateMonitor(timeout))
        if !hasBody { initial.buffer.end(with: nil) }
        state = Mutex(initial)
    }

    // MARK: On the library's thread

    /// Processes the bytes that arrived, if any. Returning `.NO` closes the connection.
    func proceed(with bytes: UnsafeRawBufferPointer) -> MHD_Result {
        state.withLock { state in
            guard let connection = state.connection, !state.isAbandoned else { return .NO }
            defer { Self.wakeReader(&state) }
            switch state.stage {
            case .beforeBody where state.response == nil && (state.reading != nil || state.unparsed != nil):
                state.stage = .inBody
                if state.reading == .form { state.parser = formParser(for: connection) }
                return .YES
            case .inBody where !bytes.isEmpty:
                guard state.pace.record(bytes.count, isWanted: state.response == nil) else { return .NO }
                if state.response == nil { Self.receive(bytes, &state) }
                if state.response == nil, state.buffer.isFull { Self.suspend(&state) }
                return .YES
            case .inBody:
                state.stage = .afterBody
                Self.receive(nil, &state)
            case .beforeBody, .afterBody:
                break
            }
            guard let response = state.response else {
                Self.suspend(&state)
                return .YES
            }
            if state.stage == .beforeBody { LingeringClose.begin(on: connection_socket(connection)) }
            return response.queue(on: connection, for: self)
        }
    }

    /// Copies the next bytes of a streamed response into libmicrohttpd's buffer.
    func fill(_ buffer: UnsafeMutableRawBufferPointer) -> Int {
        state.withLock { state in
            if state.isAbandoned { state.outgoing.end = .failed }
            let count = state.outgoing.move(to: buffer)
            if count == 0 { Self.suspend(&state) }
            if !state.outgoing.isFull { state.outgoing.writer.take()?.resume() }
            return count
        }
    }

    /// Called when libmicrohttpd is done with the request, whether or not it was answered.
    func close() {
        state.withLock { state in
            state.parser = nil
            state.connection = nil
            // Break a retain cycle: a stream's closure can hold the request, which holds this exchange.
            state.response = nil
            state.buffer.end(with: .incomplete)
            Self.wakeReader(&state)
            state.outgoing.writer.take()?.resume()
        }
    }

    // MARK: In the handler's task

    var hasClientLeft: Bool {
        state.withLock { state in
            guard let connection = state.connection else { return true }
            // Once the response has begun, a client that has really left resets the connection.
            return hasEnded(connection_socket(connection), orHalfClosed: state.response == nil)
        }
    }

    func waitForBody() async throws(RequestBody.Failure) {
        await withCheckedContinuation { continuation in
            state.withLock { state in
                state.unparsed = []
                state.reader = continuation
                Self.resume(&state)
                Self.wakeReader(&state)
            }
        }
        guard state.withLock({ $0.stage == .afterBody }) else { throw .incomplete }
    }

    func nextPiece(as reading: RequestBody.ReadMode) async throws(RequestBody.Failure) -> FormPiece? {
        await withCheckedContinuation { continuation in
            state.withLock { state in
                state.reading = reading
                state.reader = continuation
                Self.parseCollectedBody(&state)
                if !state.buffer.isReadable { Self.resume(&state) }
                Self.wakeReader(&state)
            }
        }
        return try state.withLock { state throws(RequestBody.Failure) in
            defer { if state.stage == .inBody, !state.buffer.isFull { Self.resume(&state) } }
            return try state.buffer.next()
        }
    }

    /// Passes the response to libmicrohttpd. For a streamed response, this returns once the whole body is produced.
    func respond(with response: Response) async {
        state.withLock { state in
            guard state.connection != nil else { return }
            state.response = response
            Self.resume(&state)
        }
        guard case .stream(let produce) = response.body else { return }
        let end: OutgoingBytes.End = (try? await produce(ResponseStream(send: send))) == nil ? .failed : .complete
        state.withLock { state in
            state.outgoing.end = end
            Self.resume(&state)
        }
    }

    /// Queues bytes of a streamed response, and waits if the buffer is full. Returns false if the client has
    /// disconnected.
    func send(_ bytes: [UInt8]) async -> Bool {
        await withCheckedContinuation { continuation in
            state.withLock { state in
                guard state.connection != nil else { return continuation.resume() }
                state.outgoing.append(bytes)
                Self.resume(&state)
                if state.outgoing.isFull { state.outgoing.writer = continuation } else { continuation.resume() }
            }
        }
        return state.withLock { $0.connection != nil }
    }

    func abandon() {
        state.withLock { state in
            guard let connection = state.connection else { return }
            state.isAbandoned = true
            hangUp(connection_socket(connection))
            Self.resume(&state)
        }
    }

    // MARK: Under the lock

    /// Buffers the bytes that arrived. Nil marks the end of the body.
    private static func receive(_ bytes: UnsafeRawBufferPointer?, _ state: inout State) {
        guard !state.buffer.hasEnded else { return }
        guard state.unparsed == nil else {
            if let bytes { state.unparsed?.append(contentsOf: bytes) }
            return
        }
        do throws(RequestBody.Failure) {
            if state.reading == .form {
                guard let parser = state.parser else { throw .malformedForm }
                let pieces = if let bytes { try parser.parse(bytes) } else { try parser.finish() }
                state.buffer.append(pieces)
            } else if let bytes {
                state.buffer.append([.bytes(Array(bytes))])
            }
            if bytes == nil { state.buffer.end(with: nil) }
        } catch {
            state.buffer.end(with: error)
        }
    }

    private static func parseCollectedBody(_ state: inout State) {
        guard let body = state.unparsed.take(), let connection = state.connection else { return }
        if state.reading == .form { state.parser = formParser(for: connection) }
        body.withUnsafeBytes { receive($0, &state) }
        receive(nil, &state)
    }

    private static func wakeReader(_ state: inout State) {
        if state.buffer.isReadable || state.unparsed != nil && state.stage == .afterBody {
            state.reader.take()?.resume()
        }
    }

    private static func suspend(_ state: inout State) {
        guard !state.isSuspended else { return }
        state.isSuspended = true
        MHD_suspend_connection(state.connection)
    }

    private static func resume(_ state: inout State) {
        guard state.isSuspended else { return }
        state.isSuspended = false
        state.pace.restart()
        MHD_resume_connection(state.connection)
    }
}
