import Dispatch
import Synchronization

/// The connections that read, each on a thread of its own. It runs reads in the order that a `ReadQueue` gives, and
/// stops them when their tickets say so.
final class ReaderPool: Sendable {
    // Unchecked because the connection is only ever touched on the lane's serial queue.
    private struct Lane: @unchecked Sendable {
        let thread = DispatchQueue(label: "database.reader")
        let connection: Connection
    }

    private struct State {
        var queue: ReadQueue
        var idle: [Lane]
        var isSweepDue = false
    }

    private static let sweepInterval = DispatchTimeInterval.milliseconds(50)

    private let state: Mutex<State>
    private let sweeper = DispatchQueue(label: "database.sweeper")

    init(count: Int, withSlots hasSlots: Bool, connect: () throws -> Connection) rethrows {
        let lanes = try (0..<count + (hasSlots ? ReadQueue.slotCount : 0)).map { _ in Lane(connection: try connect()) }
        state = Mutex(State(queue: ReadQueue(quickCount: count, hasSlots: hasSlots), idle: lanes))
    }

    /// Runs `work` under the current task's ticket. It runs a second time if it had to stop and wait for a slot.
    func run<Value: Sendable>(_ work: @escaping @Sendable (Connection, ReadWatch?) throws -> Value) async throws
        -> Value
    {
        let (ticket, now) = (ReadTicket.current, ContinuousClock.now)
        if let reason = ticket?.reasonToStop(asked: now, now: now) { throw reason }
        return try await withCheckedThrowingContinuation { continuation in
            let read = ReadQueue.Read(for: ticket) { connection, watch in
                let value = try work(connection, watch)
                return { continuation.resume(returning: value) }
            } fail: {
                continuation.resume(throwing: $0)
            }
            if !update({ $0.queue.add(read, asSlow: false) }) { read.fail(ReadStopped.noSlot) }
        }
    }

    private func perform(_ read: ReadQueue.Read, on lane: Lane) {
        let watch = watch(for: read)
        let result = Result { try read.run(lane.connection, watch) }
        // The lane is released first, so that a caller who comes straight back finds it, still warm.
        let isWaitingAgain = update { state in
            state.idle.append(lane)
            state.queue.finish(read)
            return watch?.reason == .noSlot && state.queue.add(read, asSlow: true)
        }
        switch result {
        case .success(let deliver): deliver()
        case .failure(let error): if !isWaitingAgain { read.fail(error) }
        }
    }

    private func watch(for read: ReadQueue.Read) -> ReadWatch? {
        guard let ticket = read.ticket else { return nil }
        let slowFrom = ContinuousClock.now + ticket.limits.moment
        var hasSlot = false
        return ReadWatch { now in
            if let reason = ticket.reasonToStop(asked: read.asked, now: now) { return reason }
            guard !hasSlot, now >= slowFrom else { return nil }
            hasSlot = self.update { $0.queue.moveToSlot(read) }
            return hasSlot || !ticket.waitsForSlot ? nil : .noSlot
        }
    }

    /// Fails the waiting reads that have passed their deadline or lost their client.
    private func sweep() {
        let stopped = update { state in
            state.isSweepDue = false
            return state.queue.removeStopped()
        }
        for (read, reason) in stopped { read.fail(reason) }
    }

    /// Changes the state, and then starts every read that can start.
    private func update<Value: Sendable>(_ change: (inout State) -> Value) -> Value {
        let (value, starting, needsSweep) = state.withLock { state in
            let value = change(&state)
            var starting: [(ReadQueue.Read, Lane)] = []
            while let lane = state.idle.last, let read = state.queue.startNext() {
                state.idle.removeLast()
                starting.append((read, lane))
            }
            return (value, starting, state.queue.hasWaiting && !exchange(&state.isSweepDue, with: true))
        }
        // Waking a thread is slow, and so is done outside the lock.
        for (read, lane) in starting { lane.thread.async { self.perform(read, on: lane) } }
        if needsSweep { sweeper.asyncAfter(deadline: .now() + Self.sweepInterval) { [weak self] in self?.sweep() } }
        return value
    }
}
