import Dispatch
import Synchronization

/// A place for one worker, which is started when needed, replaced when it fails and ended when idle.
package final class WorkerSlot: Sendable {
    private struct State {
        var process: WorkerProcess?
        /// The number of requests so far, by which an idle timer knows whether one has come since it was set.
        var requestCount = 0
        var isStopped = false
    }

    private static let stopped = ImagingError.system("the imaging workers have been stopped")
    private static let timers = DispatchQueue(label: "imaging-idle")

    private let command: [String]
    private let idleLifetime: Duration
    private let state = Mutex(State())

    package init(command: [String], idleLifetime: Duration) {
        self.command = command
        self.idleLifetime = idleLifetime
    }

    var processID: Int32? { state.withLock { $0.process?.id } }

    /// Sends a request to the worker and returns its reply. It blocks, and must not be called concurrently.
    package func exchange<Reply: Decodable>(_ request: some Encodable, timeout: Duration, memory: Int)
        throws(ImagingError) -> Reply
    {
        do {
            do {
                return try attempt(request, timeout: timeout, memory: memory)
            } catch is WorkerProcess.ExitedEarly {
                return try attempt(request, timeout: timeout, memory: memory)
            }
        } catch {
            throw state.withLock { $0.isStopped } ? Self.stopped : ImagingError(error)
        }
    }

    package func stop() {
        state.withLock { state in
            state.isStopped = true
            state.process.take()?.end()
        }
    }

    private func attempt<Reply: Decodable>(_ request: some Encodable, timeout: Duration, memory: Int) throws -> Reply {
        let (process, requestCount) = try state.withLock { state in
            guard !state.isStopped else { throw Self.stopped }
            let process = try state.process ?? WorkerProcess(command: command)
            state.process = process
            state.requestCount += 1
            return (process, state.requestCount)
        }
        do {
            let reply: Reply = try process.exchange(request, timeout: timeout, memory: memory)
            Self.timers.asyncAfter(deadline: .now() + .milliseconds(idleLifetime.wholeMilliseconds)) { [weak self] in
                self?.endProcess(ifLastRequestWas: requestCount)
            }
            return reply
        } catch {
            endProcess(ifLastRequestWas: requestCount)
            throw error
        }
    }

    private func endProcess(ifLastRequestWas requestCount: Int) {
        state.withLock { state in
            if state.requestCount == requestCount { state.process.take()?.end() }
        }
    }
}
