import CMicrohttpd
import Foundation
import HTTPBody
import Synchronization
import SystemSupport

/// An HTTP/1.1 server that runs each request's handler as a Swift task. It serves until `stop()`.
public final class HTTPDaemon: Sendable {
    public typealias Handler = @Sendable (Request) async -> Response

    public struct StartFailure: Error, CustomStringConvertible {
        let usesTLS: Bool

        public var description: String {
            usesTLS ? "cannot start the HTTPS server with this certificate and key" : "cannot start the HTTP server"
        }
    }

    private static let connectionLimit: UInt32 = 4096

    // Unchecked because of the pointer, which only `stop()` uses, once.
    private struct State: @unchecked Sendable {
        var daemon: OpaquePointer?
        var watching: Task<Void, Never>?
        var exchanges: [ObjectIdentifier: Exchange] = [:]
        var runningHandlers = 0
        var isStopping = false
    }

    private let handler: Handler
    private let timeout: Duration
    private let headerWatch: HeaderTimeout
    private let state = Mutex(State())

    /// - Parameters:
    ///   - listener: The daemon closes it when it stops.
    ///   - tls: If given, the server accepts only HTTPS, over TLS 1.2 or 1.3.
    ///   - timeout: How long a connection may stay idle, or take to send a request's headers.
    ///   - handler: Answers each request.
    public init(listener: Listener, tls: TLSCredentials? = nil, timeout: Duration, handler: @escaping Handler) throws {
        self.handler = handler
        self.timeout = timeout
        headerWatch = HeaderTimeout(timeout: timeout)
        let daemon = start_daemon(
            listener.descriptor, UInt32(min(max(ProcessInfo.processInfo.activeProcessorCount, 2), 8)),
            Self.connectionLimit, UInt32(clamping: max(timeout.components.seconds, 1)), tls?.chain, tls?.key,
            Unmanaged.passRetained(self).toOpaque(), onConnection, QueryLimit.check, onRequest, onCompletion)
        guard let daemon else { throw StartFailure(usesTLS: tls != nil) }
        let started = State(daemon: daemon, watching: Task { [headerWatch] in await headerWatch.run() })
        state.withLock { ($0.daemon, $0.watching) = (started.daemon, started.watching) }
    }

    /// Refuses new requests, lets those in progress finish for up to `grace`, and then drops them.
    public func stop(grace: Duration) async {
        guard state.withLock({ !exchange(&$0.isStopping, with: true) }) else { return }
        await wait(atMost: grace) { $0.exchanges.isEmpty }
        for exchange in state.withLock({ $0.exchanges.values }) { exchange.abandon() }
        // The library aborts the process if it is stopped while a connection is suspended.
        await wait(atMost: .seconds(3600)) { $0.exchanges.isEmpty }
        await wait(atMost: grace) { $0.runningHandlers == 0 }

        let last = state.withLock { $0 }
        last.watching?.cancel()
        try? await onDiskThread { MHD_stop_daemon(last.daemon) }
        Unmanaged.passUnretained(self).release()
    }

    private func wait(atMost limit: Duration, until isDone: (State) -> Bool) async {
        let deadline = ContinuousClock.now + limit
        while !state.withLock({ isDone($0) }), .now < deadline { try? await Task.sleep(for: .milliseconds(10)) }
    }

    // MARK: On the library's threads

    /// Starts the handler for a new request. Returns nil if the server is stopping.
    fileprivate func begin(on connection: OpaquePointer, method: String, path: String, isQueryTooLong: Bool) -> (
        Exchange, hasBody: Bool
    )? {
        headerWatch.forget(connection_socket(connection))
        let headers = Headers(connection: connection)
        let isChunked = headers["Transfer-Encoding"] != nil
        let length = isChunked ? nil : headers["Content-Length"].map { Int($0) ?? .max } ?? 0
        let exchange = Exchange(connection: connection, hasBody: length != 0, timeout: timeout)
        let isAdmitted = state.withLock { state in
            guard !state.isStopping else { return false }
            state.exchanges[ObjectIdentifier(exchange)] = exchange
            state.runningHandlers += 1
            return true
        }
        guard isAdmitted else { return nil }

        let request = Request(
            connection: connection, exchange: exchange, method: method, path: path, headers: headers,
            bodyLength: length, isQueryTooLong: isQueryTooLong)
        Task {
            await exchange.respond(with: handler(request))
            state.withLock { $0.runningHandlers -= 1 }
        }
        return (exchange, length != 0)
    }

    fileprivate func finish(_ exchange: Exchange, on connection: OpaquePointer) {
        exchange.close()
        headerWatch.expectHeaders(on: connection_socket(connection))
        state.withLock { $0.exchanges[ObjectIdentifier(exchange)] = nil }
    }

    fileprivate func connectionDidChange(_ change: MHD_ConnectionNotificationCode, of connection: OpaquePointer) {
        let socket = connection_socket(connection)
        change == .CONNECTION_NOTIFY_STARTED ? headerWatch.expectHeaders(on: socket) : headerWatch.forget(socket)
    }
}

private func object<Object: AnyObject>(_ type: Object.Type, at pointer: UnsafeMutableRawPointer?) -> Object? {
    pointer.map { Unmanaged<Object>.fromOpaque($0).takeUnretainedValue() }
}

private let onConnection: MHD_NotifyConnectionCallback = { context, connection, _, change in
    if let connection { object(HTTPDaemon.self, at: context)?.connectionDidChange(change, of: connection) }
}

private let onRequest: MHD_AccessHandlerCallback = { context, connection, path, method, _, data, size, slot in
    guard let daemon = object(HTTPDaemon.self, at: context), let connection, let path, let method, let size, let slot
    else { return .NO }
    let bytes = UnsafeRawBufferPointer(start: data, count: exchange(&size.pointee, with: 0))
    let isQueryTooLong = slot.pointee == context
    if isQueryTooLong { slot.pointee = nil }
    if let exchange = object(Exchange.self, at: slot.pointee) { return exchange.proceed(with: bytes) }

    guard
        let (exchange, hasBody) = daemon.begin(
            on: connection, method: String(cString: method), path: String(cString: path),
            isQueryTooLong: isQueryTooLong)
    else { return Response(status: 503, headers: ["Retry-After": "2", "Connection": "close"]).queue(on: connection) }
    slot.pointee = Unmanaged.passUnretained(exchange).toOpaque()
    // Responding in the first callback would disable keep-alive, so a request without a body waits for the second.
    return hasBody ? exchange.proceed(with: bytes) : .YES
}

private let onCompletion: MHD_RequestCompletedCallback = { context, connection, slot, _ in
    // A request that `QueryLimit` has marked can end before it has an exchange.
    guard let connection, let own = slot?.pointee.take(), own != context, let exchange = object(Exchange.self, at: own)
    else { return }
    object(HTTPDaemon.self, at: context)?.finish(exchange, on: connection)
}
