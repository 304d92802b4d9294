import Synchronization

/// Statistics on the requests in flight and on finished ones.
package final class RequestMetrics: Sendable {
    /// A method and a route's pattern. It is never a concrete URL, so that the number of keys stays small.
    package struct RouteKey: Hashable, Sendable {
        package let method, route: String

        package init(method: String, route: String) {
            self.method = method
            self.route = route
        }
    }

    package struct RouteTotals: Sendable {
        package var byStatus: [Int: Int] = [:]
        /// A histogram of durations, with one count for each of `durationBuckets`. It is not cumulative.
        package var byDuration = [Int](repeating: 0, count: RequestMetrics.durationBuckets.count)
        package var seconds = 0.0
    }

    package static let durationBuckets = [
        0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, .infinity,
    ]

    private let slots: RequestSlots
    private let totals = Mutex<[RouteKey: RouteTotals]>([:])

    init(slots: RequestSlots) { self.slots = slots }

    package var inFlightCount: Int { slots.inFlightCount }
    package var totalsByRoute: [RouteKey: RouteTotals] { totals.withLock { $0 } }

    package func record(_ kind: RouteKey, status: Int, taking duration: Duration) {
        let seconds = duration / .seconds(1)
        totals.withLock { $0[kind, default: RouteTotals()].add(status, seconds) }
    }
}

extension RequestMetrics.RouteTotals {
    fileprivate mutating func add(_ status: Int, _ time: Double) {
        byStatus[status, default: 0] += 1
        byDuration[RequestMetrics.durationBuckets.firstIndex { time <= $0 } ?? 0] += 1
        seconds += time
    }
}
