import Synchronization

/// Limits the number of requests in flight, and keeps statistics on finished ones.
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

    /// A request counts as in flight until this object is released.
    package final class Admission: Sendable {
        private let requestMetrics: RequestMetrics
        private let hasBody: Bool

        fileprivate init(to requestMetrics: RequestMetrics, hasBody: Bool) {
            (self.requestMetrics, self.hasBody) = (requestMetrics, hasBody)
        }

        deinit { requestMetrics.load.withLock { $0 = ($0.all - 1, $0.withBody - (hasBody ? 1 : 0)) } }
    }

    package static let durationBuckets = [
        0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, .infinity,
    ]

    let limit: Int
    private let load = Mutex((all: 0, withBody: 0))
    private let totals = Mutex<[RouteKey: RouteTotals]>([:])

    init(limit: Int) { self.limit = limit }

    package var inFlightCount: Int { load.withLock { $0.all } }
    package var totalsByRoute: [RouteKey: RouteTotals] { totals.withLock { $0 } }

    /// Admits a request, or returns nil if the server is at its limit. Requests with a body can use only half of the
    /// limit, so that slow uploads cannot keep readers out.
    package func admit(hasBody: Bool) -> Admission? {
        let hasRoom = load.withLock { load in
            guard load.all < limit, !hasBody || load.withBody < (limit + 1) / 2 else { return false }
            load = (load.all + 1, load.withBody + (hasBody ? 1 : 0))
            return true
        }
        return hasRoom ? Admission(to: self, hasBody: hasBody) : nil
    }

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
