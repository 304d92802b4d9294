import Synchronization

/// The memory that costly work shares. Each piece of work reserves what it will need, and waits until that is free.
///
/// Work starts in the order of arrival, except that a small piece may pass a large one that it does not delay. Never
/// wait for a reservation while holding another of the same budget.
public final class MemoryBudget: Sendable {
    /// Memory that is set aside until `release` is called, or the last reference goes.
    public final class Reservation: Sendable {
        public let bytes: Int
        fileprivate let budget: MemoryBudget
        fileprivate let ticket: Int

        fileprivate init(bytes: Int, of budget: MemoryBudget, ticket: Int) {
            (self.bytes, self.budget, self.ticket) = (bytes, budget, ticket)
        }

        deinit { release() }

        public func release() { budget.update { $0.held[ticket] = nil } }
    }

    private struct Waiter {
        let ticket: Int
        let bytes: Int
        let continuation: CheckedContinuation<Void, any Error>
    }

    private struct State {
        var lastTicket = 0
        /// The reserved bytes, by ticket.
        var held: [Int: Int] = [:]
        var waiting: [Waiter] = []

        mutating func admit(within capacity: Int) -> [Waiter] {
            var (admitted, left) = ([Waiter](), [Waiter]())
            var free = capacity - held.values.reduce(0, +)
            // What later work may hold, so that the first in line can start once the work before it has ended.
            var spare = Int.max
            for waiter in waiting {
                if waiter.bytes <= min(free, spare) {
                    held[waiter.ticket] = waiter.bytes
                    (free, spare) = (free - waiter.bytes, spare - waiter.bytes)
                    admitted.append(waiter)
                    continue
                }
                if left.isEmpty {
                    spare = held.reduce(capacity - waiter.bytes) { $1.key > waiter.ticket ? $0 - $1.value : $0 }
                }
                left.append(waiter)
            }
            waiting = left
            return admitted
        }
    }

    public let capacity: Int
    private let state = Mutex(State())

    public init(capacity: Int) { self.capacity = capacity }

    /// Creates the budget of a server that may use `limit` bytes in all. It leaves an eighth for caches, and a quarter,
    /// or at least 160 MB, for the program and its requests.
    public convenience init(within limit: Int = MemoryLimit.bytes) {
        self.init(capacity: max(limit - limit / 8 - max(limit / 4, 160_000_000), 128_000_000))
    }

    package var waitingCount: Int { state.withLock { $0.waiting.count } }

    /// Waits until the bytes are free, and reserves them. A request for more than the capacity gets the capacity.
    ///
    /// - Throws: `CancellationError` if the task is cancelled while it waits.
    public func reserve(_ bytes: Int) async throws -> Reservation {
        let bytes = min(bytes, capacity)
        let ticket = state.withLock { state in
            state.lastTicket += 1
            return state.lastTicket
        }
        try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { (continuation: CheckedContinuation<Void, any Error>) in
                update { $0.waiting.append(Waiter(ticket: ticket, bytes: bytes, continuation: continuation)) }
                if Task.isCancelled { cancel(ticket) }
            }
        } onCancel: {
            cancel(ticket)
        }
        return Reservation(bytes: bytes, of: self, ticket: ticket)
    }

    private func cancel(_ ticket: Int) {
        var waiter: Waiter?
        update { state in
            if let index = state.waiting.firstIndex(where: { $0.ticket == ticket }) {
                waiter = state.waiting.remove(at: index)
            }
        }
        waiter?.continuation.resume(throwing: CancellationError())
    }

    private func update(_ change: (inout State) -> Void) {
        let admitted = state.withLock { state in
            change(&state)
            return state.admit(within: capacity)
        }
        for waiter in admitted { waiter.continuation.resume() }
    }
}
