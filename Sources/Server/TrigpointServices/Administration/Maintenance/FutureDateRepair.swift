import Database
import TrigpointAPI
import TrigpointStore

/// Resets timestamps that lie in the future because the server's clock was once ahead.
package struct FutureDateRepair: Sendable {
    /// Reports per transaction. Small, so that other writers do not wait long.
    private static let batchSize = 200
    /// The start of 2026. A clock that shows an earlier time has been reset, so nothing is repaired by it.
    private static let earliestPlausible = Timestamp(milliseconds: 1_767_225_600_000)

    let store: Store
    package let time: TrustedClock.Reading

    package init(store: Store, time: TrustedClock.Reading) {
        self.store = store
        self.time = time
    }

    private var latestValidTime: Timestamp { time.clock + TrustedClock.tolerance }

    package func repair() async throws {
        guard time.clock >= Self.earliestPlausible else { return }
        try await inBatches { try $0.restoreDates(upTo: latestValidTime, limit: Self.batchSize) }
        try await inBatches { try $0.redateReports(datedAfter: latestValidTime, to: time.clock, limit: Self.batchSize) }
        try await store.write { db, now in
            try db.run("UPDATE jobs SET run_at = \(now) WHERE run_at > \(latestValidTime)")
            guard !time.isDoubted else { return }
            try db.reportWriter.discardOriginalDates()
            for (table, column, maxAhead) in Self.expiryColumns {
                try db.run(
                    "UPDATE \(table) SET \(column) = \(now + maxAhead) WHERE \(column) > \(latestValidTime + maxAhead)")
            }
        }
    }

    /// The columns that decide when a row expires, each with how far in the future it may validly be.
    private static var expiryColumns: [(table: SQL, column: SQL, maxAhead: Duration)] {
        [
            ("credentials", "last_used_at", .zero), ("account_links", "expires_at", AccountLink.lifetime),
            ("invitations", "expires_at", Invitations.lifetime), ("shares", "expires_at", Share.lifetime),
            ("uploads", "expires_at", Upload.lifetime), ("imports", "expires_at", .days(1)),
            ("original_holds", "expires_at", .zero), ("rate_limits", "resets_at", .zero),
            ("notifications", "created_at", .zero), ("mails", "created_at", .zero),
            ("webhook_deliveries", "created_at", .zero),
        ]
    }

    private func inBatches(_ redate: @escaping @Sendable (ReportWriter) throws -> Int) async throws {
        while try await store.write({ db, _ in try redate(db.reportWriter) }) == Self.batchSize {}
    }
}
