import Database
import Synchronization
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Warns about a proxy that is missing from `--trusted-proxy`, in the log and through `trigpoint doctor`.
package final class ProxyDetector: Sendable {
    /// How long `trigpoint doctor` keeps warning after the proxy was last seen.
    fileprivate static let retention = Duration.days(7)

    private let store: Store
    private let log: Log
    private let last = Mutex<(time: ContinuousClock.Instant, wasLocal: Bool)?>(nil)

    package init(store: Store, log: Log) { (self.store, self.log) = (store, log) }

    /// Returns the warning. It says "if", because anyone can send a proxy's headers.
    package static func advice(about peer: String) -> String {
        "requests from \(peer) carry a proxy's headers. If that is your proxy, give --trusted-proxy \(peer), or all visitors share its rate limits"
    }

    /// Logs and stores a peer that sent proxy headers, at most once an hour. A local peer replaces a remote one at
    /// once, so that requests from the internet cannot hide the real proxy.
    package func record(_ peer: IPAddress) async {
        let shouldWarn = last.withLock { last in
            if let last, .now - last.time < .hours(1), last.wasLocal || !peer.isLocal { return false }
            last = (.now, peer.isLocal)
            return true
        }
        guard shouldWarn else { return }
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

    package func clearExpired(at now: Timestamp) throws {
        try db.run(
            """
            UPDATE identity SET undeclared_proxy = NULL, proxy_seen_at = NULL
            WHERE proxy_seen_at <= \(now + ProxyDetector.retention * -1)
            """)
    }
}
