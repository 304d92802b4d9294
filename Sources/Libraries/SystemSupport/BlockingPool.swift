import Dispatch
import Synchronization

/// Runs blocking work off Swift's cooperative pool, which has only as many threads as the machine has cores.
///
/// The pool has one thread for each resource (a database connection, say), and a resource is used by one piece of
/// work at a time. Work starts in the order in which it was submitted.
public final class BlockingPool<Resource>: Sendable {
    // Unchecked because the resource is only ever touched on the lane's serial queue.
    private struct Lane: @unchecked Sendable {
        let queue: DispatchQueue
        let resource: Resource
    }

    private typealias Work = @Sendable (Lane) -> Void

    private struct State {
        var idle: [Lane]
        var waiting = Queue<Work>()
    }

    private let state: Mutex<State>

    public init(label: String, resources: sending [Resource]) {
        // A serial queue gets a thread of its own when it needs one; the global queues do not.
        state = Mutex(State(idle: resources.map { Lane(queue: DispatchQueue(label: label), resource: $0) }))
    }

    public func run<Value: Sendable>(_ work: @escaping @Sendable (Resource) throws -> Value) async throws -> Value {
        try await withCheckedThrowingContinuation { continuation in
            submit { lane in
                let result = Result { try work(lane.resource) }
                // Released first, so that a caller who comes straight back finds this lane, still warm.
                self.release(lane)
                continuation.resume(with: result)
            }
        }
    }

    // Waking a thread is slow, and so is done outside the lock.

    private func submit(_ work: @escaping Work) {
        let lane = state.withLock { state in
            if state.idle.isEmpty { state.waiting.append(work) }
            return state.idle.popLast()
        }
        if let lane { lane.queue.async { work(lane) } }
    }

    private func release(_ lane: Lane) {
        let work = state.withLock { state in
            let next = state.waiting.popFirst()
            if next == nil { state.idle.append(lane) }
            return next
        }
        if let work { lane.queue.async { work(lane) } }
    }
}

extension BlockingPool where Resource == Void {
    public convenience init(label: String, threads: Int) {
        self.init(label: label, resources: Array(repeating: (), count: threads))
    }

    /// Runs `work` without waiting for it.
    func start(_ work: @escaping @Sendable () -> Void) {
        submit { lane in
            work()
            self.release(lane)
        }
    }
}

private let diskThreads = BlockingPool(label: "disk", threads: 8)

/// Runs file operations, which can block for as long as the disk takes, off the cooperative pool.
public func onDiskThread<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) async throws -> Value {
    try await diskThreads.run(work)
}
