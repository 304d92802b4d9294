import Synchronization

/// The items that are being sent at this moment, with progress that is too fine to be worth storing.
final class InFlight: Sendable {
    private struct State {
        var claimed: Set<Report.ID> = []
        var items: [Report.ID: Outbox.Item] = [:]
    }

    private let state = Mutex(State())

    /// Marks an item as being sent. Returns false if it already is.
    func claim(_ id: Report.ID) -> Bool { state.withLock { $0.claimed.insert(id).inserted } }

    func isClaimed(_ id: Report.ID) -> Bool { state.withLock { $0.claimed.contains(id) } }

    func show(_ item: Outbox.Item) {
        state.withLock { if $0.claimed.contains(item.id) { $0.items[item.id] = item } }
    }

    func release(_ id: Report.ID) {
        state.withLock {
            $0.claimed.remove(id)
            $0.items[id] = nil
        }
    }

    func current(_ stored: Outbox.Item) -> Outbox.Item { state.withLock { $0.items[stored.id] } ?? stored }
}
