import SystemSupport
import TrigpointAPI

/// Removes what has expired. Nothing relies on it for safety: every query checks expiry itself.
struct Housekeeping: Sendable {
    let store: Store
    let uploads: Uploads
    let imports: Imports
    let log: Log

    /// Returns when its task is cancelled.
    func run() async {
        repeat {
            do {
                try await sweep()
            } catch {
                log.error("housekeeping: \(error)")
            }
        } while (try? await Task.sleep(for: .hours(1))) != nil
    }

    func sweep() async throws {
        try await store.write { db, now in
            try db.run("DELETE FROM credentials WHERE NOT \(Credential.isValid(at: now))")
            try db.run("DELETE FROM account_links WHERE expires_at <= \(now)")
            try db.run("DELETE FROM invitations WHERE expires_at <= \(now) OR uses_left = 0")
            try db.run("DELETE FROM rate_limits WHERE resets_at <= \(now)")

            try db.run("DELETE FROM addresses WHERE expires_at <= \(now)")
            try db.releaseHolds(where: "expires_at <= \(now)", at: now)
            // The newest row stays, so that keys are never given out again.
            try db.run(
                """
                DELETE FROM standing_changes WHERE changed_at <= \(now + FeedIndex.scrollingTime * -1)
                    AND key < (SELECT MAX(key) FROM standing_changes)
                """)
            try db.run("DELETE FROM notifications WHERE created_at <= \(now + Notifications.retention * -1)")
            let longAgo = now + DeliveryProgress.retention * -1
            try db.run("DELETE FROM mails WHERE created_at <= \(longAgo)")
            try db.run(
                "DELETE FROM webhook_deliveries WHERE created_at <= \(longAgo) AND NOT \(DeliveryProgress.isPending)")
            // Kept for as long as their deliveries, because sending one again revives its links.
            try db.run("DELETE FROM shares WHERE expires_at <= \(longAgo)")
        }
        try await store.pruneMapChanges(at: store.clock())
        try await ProjectErasure(store: store).eraseExpired(at: store.clock())
        try await uploads.removeExpired()
        try await imports.removeExpired()
        try await onDiskThread {
            try store.folder.removeUpgradeCopies(madeBefore: (store.clock() + .days(30) * -1).date)
        }
    }
}
