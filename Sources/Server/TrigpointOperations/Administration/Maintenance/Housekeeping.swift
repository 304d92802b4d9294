import Database
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// Deletes expired rows and files, and sends digests and reminders. Security does not depend on it, because every
/// query checks expiry itself.
package struct Housekeeping: Sendable {
    let store: Store
    let uploads: Uploads
    let imports: Imports
    let layers: LayerSources
    let digests: Digests
    let reminders: Reminders
    let findings: Findings
    let clock: TrustedClock
    let log: Log

    /// Sweeps every hour, and whenever the system clock jumps. Returns when its task is cancelled.
    package func run() async {
        var last: (sweep: ContinuousClock.Instant, start: Timestamp)?
        repeat {
            _ = try? await store.requireRoomForFiles()
            let start = clock.startOfUptime
            if let last, .now - last.sweep < .hours(1), max(start - last.start, last.start - start) < .hours(1) {
                continue
            }
            last = (.now, start)
            do {
                try await sweep()
            } catch {
                log.error("housekeeping: \(error)")
            }
        } while (try? await Task.sleep(for: .seconds(5))) != nil
    }

    func sweep() async throws {
        let time = try await clock.read()
        if time.isDoubted {
            log.warning("the clock has jumped, or the server was off for days: removals go by \(time.trusted) for now")
        }
        try await FutureDateRepair(store: store, time: time).repair()
        try await removeExpired(at: time.trusted)
        try await ApplyRetention.beginDue(in: store, at: time.trusted)
        try await digests.sendDue()
        try await reminders.sendDue()
        try await findings.queuePendingChecks()
    }

    /// - Parameter now: The trusted time. Deletion by age must use it, because the store's clock may be wrong.
    private func removeExpired(at now: Timestamp) async throws {
        try await store.write { db, _ in
            try db.run("DELETE FROM credentials WHERE NOT \(Credential.isValid(at: now))")
            try db.run("DELETE FROM account_links WHERE expires_at <= \(now)")
            try db.run("DELETE FROM invitations WHERE expires_at <= \(now) OR uses_left = 0")
            try db.run("DELETE FROM followers WHERE told_at IS NULL AND asked_at <= \(now + .days(-7))")
            try db.run("DELETE FROM rate_limits WHERE resets_at <= \(now)")

            try db.run("DELETE FROM addresses WHERE expires_at <= \(now)")
            try db.originals.releaseHolds(where: "expires_at <= \(now)", at: now)
            // Keep the newest row, so that keys are never reused.
            try db.run(
                """
                DELETE FROM standing_changes WHERE changed_at <= \(now + FeedIndex.cursorLifetime * -1)
                    AND key < (SELECT MAX(key) FROM standing_changes)
                """)
            try db.run("DELETE FROM notifications WHERE created_at <= \(now + Notifications.retention * -1)")
            let longAgo = now + DeliveryProgress.retention * -1
            // An archive's mails must stay until their recipients have been copied too.
            try db.run(
                """
                DELETE FROM mails WHERE created_at <= \(longAgo)
                    AND project_key IN (SELECT key FROM projects WHERE \(SQL.isWholeProject))
                """)
            try db.run(
                "DELETE FROM webhook_deliveries WHERE created_at <= \(longAgo) AND NOT \(DeliveryProgress.isPending)")
            // Expired shares are kept as long as deliveries, because resending a delivery reactivates its links.
            try db.run("DELETE FROM shares WHERE expires_at <= \(longAgo)")
            try db.run("DELETE FROM uploads WHERE expires_at <= \(now)")
            try db.run("DELETE FROM imports WHERE expires_at <= \(now)")
            try db.importRuns.deleteExpiredChanges(at: now)
            try db.proxies.clearExpired(at: now)
        }
        try await store.pruneMapChanges(at: now)
        try await ProjectErasure(store: store).eraseExpired(at: now)
        try await store.write { db, _ in try db.invitees.forgetUnwanted(at: now) }
        try await uploads.removeFilesWithoutRows()
        try await imports.removeFilesWithoutRows()
        try await layers.forgetUnwanted()
        try await onDiskThread {
            try store.folder.removeUpgradeCopies(madeBefore: (now + .days(30) * -1).date)
        }
    }
}
