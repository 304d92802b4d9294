import Foundation
import Synchronization

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// Sends HTTP requests, without redirects, cookies or a cache.
///
/// One object is the delegate of every request, because Foundation on Linux does not call a task's own delegate.
final class Transport: NSObject, URLSessionDataDelegate, Sendable {
    typealias Sink = @Sendable (Data) throws -> Void

    private struct Exchange {
        let server: URL
        let onSent: (@Sendable (Int) -> Void)?
        /// Receives the body of a 200 reply, which is then not kept in memory.
        let sink: Sink?
        let continuation: CheckedContinuation<Reply, any Error>
        var body = Data()
    }

    static let shared = Transport()
    private static let sharedSession = shared.makeSession()

    private let exchanges = Mutex<[ObjectIdentifier: Exchange]>([:])

    /// Sends a request, and returns the reply.
    ///
    /// - Parameters:
    ///   - onSent: Called with the number of the body's bytes sent so far.
    ///   - file: The body, which is then not held in memory.
    func send(
        _ request: URLRequest, to server: URL, onSent: (@Sendable (Int) -> Void)?, file: URL? = nil, sink: Sink? = nil
    ) async throws -> Reply {
        try Task.checkCancellation()
        #if canImport(FoundationNetworking)
            // When a reused connection breaks, libcurl repeats the request, but Foundation does not rewind the body
            // for it: the server would store the end of a chunk as its start. A new session has nothing to reuse.
            if request.httpBody != nil || file != nil {
                var request = request
                request.setValue("close", forHTTPHeaderField: "Connection")
                let session = makeSession()
                defer { session.finishTasksAndInvalidate() }
                return try await run(
                    session.task(with: request, file: file), server: server, onSent: onSent, sink: sink)
            }
        #endif
        return try await run(
            Self.sharedSession.task(with: request, file: file), server: server, onSent: onSent, sink: sink)
    }

    func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
        let sink = exchanges.withLock { $0[ObjectIdentifier(dataTask)]?.sink }
        guard let sink, (dataTask.response as? HTTPURLResponse)?.statusCode == 200 else {
            return exchanges.withLock { $0[ObjectIdentifier(dataTask)]?.body.append(data) }
        }
        do { try sink(data) } catch { abandon(dataTask, because: error) }
    }

    func urlSession(
        _ session: URLSession, task: URLSessionTask, didSendBodyData bytesSent: Int64, totalBytesSent: Int64,
        totalBytesExpectedToSend: Int64
    ) {
        exchanges.withLock { $0[ObjectIdentifier(task)] }?.onSent?(Int(totalBytesSent))
    }

    func urlSession(
        _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
        newRequest request: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
    ) {
        completionHandler(nil)
    }

    func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
        guard let exchange = takeExchange(of: task) else { return }
        // A server that refuses a body may disconnect while it is still being sent. Its reply is more useful than the
        // error.
        if let response = task.response as? HTTPURLResponse, error == nil || [413, 503].contains(response.statusCode) {
            let reply = Reply(server: exchange.server, response: response, body: exchange.body)
            exchange.continuation.resume(returning: reply)
        } else {
            let reason = (error as? URLError)?.reason ?? error?.localizedDescription ?? "there was no reply"
            exchange.continuation.resume(throwing: ClientError.unreachable(server: exchange.server, reason: reason))
        }
    }

    private func run(_ task: URLSessionTask, server: URL, onSent: (@Sendable (Int) -> Void)?, sink: Sink?) async throws
        -> Reply
    {
        try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                let exchange = Exchange(server: server, onSent: onSent, sink: sink, continuation: continuation)
                exchanges.withLock { $0[ObjectIdentifier(task)] = exchange }
                task.resume()
                if Task.isCancelled { abandon(task) }
            }
        } onCancel: {
            abandon(task)
        }
    }

    private func abandon(_ task: URLSessionTask, because error: any Error = CancellationError()) {
        guard let continuation = takeExchange(of: task)?.continuation else { return }
        // `cancel()` waits for the session's queue, which can deadlock inside a cancellation handler.
        DispatchQueue.global().async {
            task.cancel()
            continuation.resume(throwing: error)
        }
    }

    private func takeExchange(of task: URLSessionTask) -> Exchange? {
        exchanges.withLock { $0.removeValue(forKey: ObjectIdentifier(task)) }
    }

    private func makeSession() -> URLSession {
        let configuration = URLSessionConfiguration.ephemeral
        configuration.urlCache = nil
        configuration.httpCookieStorage = nil
        configuration.httpShouldSetCookies = false
        configuration.urlCredentialStorage = nil
        return URLSession(configuration: configuration, delegate: self, delegateQueue: nil)
    }
}

extension URLSession {
    fileprivate func task(with request: URLRequest, file: URL?) -> URLSessionTask {
        file.map { uploadTask(with: request, fromFile: $0) } ?? dataTask(with: request)
    }
}

extension URLError {
    /// A description of the error. Foundation on Linux has none for some codes.
    fileprivate var reason: String {
        switch code {
        case .timedOut: "it took too long to answer"
        case .badURL: "the address is not supported; use a host name"
        case .cannotFindHost: "there is no host of that name"
        case .cannotConnectToHost: "nothing accepts the connection"
        case .networkConnectionLost, .badServerResponse: "the connection was lost"
        default: localizedDescription
        }
    }
}
