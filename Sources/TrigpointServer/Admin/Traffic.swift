import Synchronization

/// This server's requests: how many are under way, and how those before went.
final class Traffic: Sendable {
    /// A route's pattern, never an address, so that there are few.
    struct Kind: Hashable, Sendable {
        let method, route: String
    }

    struct Tally: Sendable {
        var byStatus: [Int: Int] = [:]
        /// Those that took at most each of `Traffic.bounds`, and more than the one before.
        var byDuration = [Int](repeating: 0, count: Traffic.bounds.count)
        var seconds = 0.0
    }

    /// A request counts as under way for as long as this lasts.
    final class Admission: Sendable {
        private let traffic: Traffic
        private let hasBody: Bool

        fileprivate init(to traffic: Traffic, hasBody: Bool) { (self.traffic, self.hasBody) = (traffic, hasBody) }

        deinit { traffic.load.withLock { $0 = ($0.all - 1, $0.withBody - (hasBody ? 1 : 0)) } }
    }

    static let bounds = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, .infinity]

    let limit: Int
    private let load = Mutex((all: 0, withBody: 0))
    private let tallies = Mutex<[Kind: Tally]>([:])

    init(limit: Int) { self.limit = limit }

    var underWay: Int { load.withLock { $0.all } }
    var past: [Kind: Tally] { tallies.withLock { $0 } }

    /// Nil when there is no room. Those with a body get only half of it, so that slow uploads cannot keep readers out.
    func admit(hasBody: Bool) -> Admission? {
        let hasRoom = load.withLock { load in
            guard load.all < limit, !hasBody || load.withBody < (limit + 1) / 2 else { return false }
            load = (load.all + 1, load.withBody + (hasBody ? 1 : 0))
            return true
        }
        return hasRoom ? Admission(to: self, hasBody: hasBody) : nil
    }

    func count(_ kind: Kind, status: Int, taking duration: Duration) {
        let seconds = duration / .seconds(1)
        tallies.withLock { $0[kind, default: Tally()].add(status, seconds) }
    }
}

extension Traffic.Tally {
    fileprivate mutating func add(_ status: Int, _ time: Double) {
        byStatus[status, default: 0] += 1
        byDuration[Traffic.bounds.firstIndex { time <= $0 } ?? 0] += 1
        seconds += time
    }
}
