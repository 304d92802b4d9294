import Database
import Synchronization
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Names a proxy that `--trusted-proxy` lacks, in the log and, for the doctor, in the store.
package final class ProxyDetector: Sendable {
    /// For how long the doctor is told.
    fileprivate static let memory = Duration.days(7)

    private let store: Store
    private let log: Log
    private let last = Mutex<(time: ContinuousClock.Instant, wasLocal: Bool)?>(nil)

    package init(store: Store, log: Log) { (self.store, self.log) = (store, log) }

    /// Anyone can send a proxy's headers, so the advice is conditional.
    package static func advice(about peer: String) -> String {
        "requests from \(peer) carry a proxy's headers. If that is your proxy, give --trusted-proxy \(peer), or all visitors share its rate limits"
    }

    /// At most hourly, except that a peer on the internet cannot keep a local one from being named.
    package func note(_ peer: IPAddress) async {
        let isNews = last.withLock { last in
            if let last, .now - last.time < .hours(1), last.wasLocal || !peer.isLocal { return false }
            last = (.now, peer.isLocal)
            return true
        }
        guard isNews else { return }
        log.warning(Self.advice(about: peer.description))
        _ = try? await store.write { db, now in
            try db.run("UPDATE identity SET undeclared_proxy = \(peer.description), proxy_seen_at = \(now)")
        }
    }
}

extension Connection {
    package var proxies: ProxyQueries { ProxyQueries(db: self) }
}

/// The queries for the undeclared proxy that was last seen.
package struct ProxyQueries {
    let db: Connection

    package func undeclared() throws -> IPAddress? {
        try db.value("SELECT undeclared_proxy FROM identity", as: String.self).flatMap { IPAddress($0) }
    }

    package func forget(at now: Timestamp) throws {
        try db.run(
            """
            UPDATE identity SET undeclared_proxy = NULL, proxy_seen_at = NULL
            WHERE proxy_seen_at <= \(now + ProxyDetector.memory * -1)
            """)
    }
}
