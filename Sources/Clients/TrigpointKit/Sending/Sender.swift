import Database
import Synchronization

/// One call of `Outbox.send`. It works in rounds: check the sign-in, try what is due, wait for the next to fall due.
final class Sender: Sendable {
    private let outbox: Outbox
    private let client: Client
    private let options: Outbox.SendOptions
    private let onChange: @Sendable (Outbox.Item) -> Void
    private var clock: any WallClock { outbox.clock }

    init(
        outbox: Outbox, client: Client, options: Outbox.SendOptions,
        onChange: @escaping @Sendable (Outbox.Item) -> Void
    ) {
        self.outbox = outbox
        self.client = client
        self.options = options
        self.onChange = onChange
    }

    func run() async throws {
        var user: User.ID?
        var lastAdvance = clock.now
        while let wait = try await waitingItems(of: user).map(timeUntilDue).min() {
            try Task.checkCancellation()
            if wait > .zero {
                if let patience = options.patience, clock.now + wait - lastAdvance > patience { return }
                try await clock.sleep(for: wait)
            } else if try await round(user: &user) {
                lastAdvance = clock.now
            }
        }
    }

    /// Runs one round, and returns whether any item made progress.
    private func round(user: inout User.ID?) async throws -> Bool {
        let pause = RequestedPause()
        var client = client
        client.onRetryAfter = { pause.extend(to: $0) }
        do {
            user = try await client.currentUser().id
        } catch let error where FailureKind(error) != .interruption {
            try await postponeAll(of: user, after: Outbox.Failure(error), atLeast: pause.duration)
            return false
        }
        let due = try await waitingItems(of: user).filter { timeUntilDue($0) == .zero }
        let result = try await deliver(due.map(\.id), using: client, pause: pause)
        if let requested = pause.duration, let failure = result.failure {
            try await postponeAll(of: user, after: failure, atLeast: requested)
        }
        return result.hasAdvanced
    }

    /// Delivers the items in parallel. After an outage or an interruption it starts no more, but lets those under way
    /// finish.
    private func deliver(
        _ ids: [Report.ID], using client: Client, pause: RequestedPause
    ) async throws -> Delivery.Outcome {
        var result = Delivery.Outcome()
        var unstarted = ids[...]
        await withTaskGroup(of: Delivery.Outcome.self) { group in
            func startNext() {
                guard let id = unstarted.popFirst() else { return }
                group.addTask { await self.deliver(id, using: client) }
            }
            for _ in 0..<min(max(options.parallelism, 1), ids.count) { startNext() }
            while let outcome = await group.next() {
                result.merge(outcome)
                if !result.isOutage, result.interruption == nil, pause.duration == nil { startNext() }
            }
        }
        if let interruption = result.interruption { throw interruption }
        return result
    }

    private func deliver(_ id: Report.ID, using client: Client) async -> Delivery.Outcome {
        guard outbox.inFlight.claim(id) else { return Delivery.Outcome() }
        defer { outbox.inFlight.release(id) }
        do {
            // Read under the claim, because another call may have dealt with it since it was listed.
            guard let item = try await outbox.item(id), item.state == .waiting else { return Delivery.Outcome() }
            return try await Delivery(item, outbox: outbox, client: client, options: options, onChange: onChange).run()
        } catch is ItemRemoved {
            return Delivery.Outcome()
        } catch {
            return Delivery.Outcome(interruption: error)
        }
    }

    private func postponeAll(of user: User.ID?, after failure: Outbox.Failure, atLeast pause: Duration?) async throws {
        let waiting = try await waitingItems(of: user)
        let delay = options.delay(afterSetbacks: (waiting.map(\.setbacks).min() ?? 0) + 1, retryAfter: pause)
        let ids = waiting.filter { timeUntilDue($0) < delay }.map(\.id)
        let time = clock.now + delay
        let postponed = try await outbox.database.write { db in
            try ids.compactMap { id in
                try db.postpone(id, until: time, after: failure)
                return try db.item(id)
            }
        }
        postponed.forEach(onChange)
    }

    /// The waiting items that this call may send. Until the server has identified the token's user, they are those of
    /// any user.
    private func waitingItems(of user: User.ID?) async throws -> [WaitingItem] {
        try await outbox.database.read { [client] in try $0.waitingItems(server: client.server, user: user) }
            .filter { options.only?.contains($0.id) != false && !outbox.inFlight.isClaimed($0.id) }
    }

    private func timeUntilDue(_ item: WaitingItem) -> Duration {
        guard let wait = item.retryAt.map({ $0 - clock.now }) else { return .zero }
        // A longer wait than is ever set means that the clock has been put back.
        return wait > Outbox.SendOptions.longestWait ? .zero : max(wait, .zero)
    }
}

/// The longest `Retry-After` of a round. It holds for every item, not only for the one that was told.
private final class RequestedPause: Sendable {
    private let longest = Mutex<Duration?>(nil)

    var duration: Duration? { longest.withLock { $0 } }

    func extend(to duration: Duration) { longest.withLock { $0 = max($0 ?? .zero, duration) } }
}
