import Synchronization

/// This server's requests: how many are under way, and how those before went.
package final class RequestMetrics: Sendable {
    /// A route's pattern, never an address, so that there are few.
    package struct Kind: Hashable, Sendable {
        package let method, route: String

        package init(method: String, route: String) {
            self.method = method
            self.route = route
        }
    }

    package struct Tally: Sendable {
        package var byStatus: [Int: Int] = [:]
        /// Those that took at most each of `RequestMetrics.bounds`, and more than the one before.
        package var byDuration = [Int](repeating: 0, count: RequestMetrics.bounds.count)
        package var seconds = 0.0
    }

    /// A request counts as under way for as long as this lasts.
    package final class Admission: Sendable {
        private let requestMetrics: RequestMetrics
        private let hasBody: Bool

        fileprivate init(to requestMetrics: RequestMetrics, hasBody: Bool) {
            (self.requestMetrics, self.hasBody) = (requestMetrics, hasBody)
        }

        deinit { requestMetrics.load.withLock { $0 = ($0.all - 1, $0.withBody - (hasBody ? 1 : 0)) } }
    }

    package static let bounds = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, .infinity]

    let limit: Int
    private let load = Mutex((all: 0, withBody: 0))
    private let tallies = Mutex<[Kind: Tally]>([:])

    init(limit: Int) { self.limit = limit }

    package var underWay: Int { load.withLock { $0.all } }
    package var past: [Kind: Tally] { tallies.withLock { $0 } }

    /// Nil when there is no room. Those with a body get only half of it, so that slow uploads cannot keep readers out.
    package func admit(hasBody: Bool) -> Admission? {
        let hasRoom = load.withLock { load in
            guard load.all < limit, !hasBody || load.withBody < (limit + 1) / 2 else { return false }
            load = (load.all + 1, load.withBody + (hasBody ? 1 : 0))
            return true
        }
        return hasRoom ? Admission(to: self, hasBody: hasBody) : nil
    }

    package func count(_ kind: Kind, status: Int, taking duration: Duration) {
        let seconds = duration / .seconds(1)
        tallies.withLock { $0[kind, default: Tally()].add(status, seconds) }
    }
}

extension RequestMetrics.Tally {
    fileprivate mutating func add(_ status: Int, _ time: Double) {
        byStatus[status, default: 0] += 1
        byDuration[RequestMetrics.bounds.firstIndex { time <= $0 } ?? 0] += 1
        seconds += time
    }
}
