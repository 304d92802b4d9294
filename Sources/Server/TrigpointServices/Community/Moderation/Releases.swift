import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Makes a report's text and photos public once a reviewer has checked them. `PublicView` defines what the public sees
/// until then.
package struct Releases: Sendable {
    private static let maxCounted = 1000

    let store: Store

    private let longWrites: LongWrites

    package init(store: Store, longWrites: LongWrites? = nil) {
        (self.store, self.longWrites) = (store, longWrites ?? LongWrites(store: store))
    }

    /// Returns the reports that await release, last received first, so that a large import does not bury later ones.
    package func waiting(in slug: String, _ page: PageRequest, as caller: Caller) async throws -> FeatureCollection<
        Report
    > {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            let found: [ReportKey] = try db.values(
                """
                SELECT key FROM reports WHERE \(access.reportsToRelease) AND \(page.isBelowCursor("key"))
                ORDER BY key DESC LIMIT \(page.rowsToFetch)
                """
            )
            let (keys, next) = try db.reports.fit(page, to: found).trimToPage(found) {
                PageRequest.cursor(of: $0.number)
            }
            return FeatureCollection(try db.reports.list(withKeys: keys, in: access), nextCursor: next)
        }
    }

    package func count(in slug: String, as caller: Caller) async throws -> MatchCount {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            let count = try db.count(
                "SELECT 1 FROM reports WHERE \(access.reportsToRelease) ORDER BY key", upTo: Self.maxCounted + 1)
            return count > Self.maxCounted ? .moreThan(Self.maxCounted) : .exactly(count)
        }
    }

    package func release(_ release: Release, in slug: String, as caller: Caller) async throws -> ReleaseOutcome {
        _ = try await store.read { try $0.projects.find(slug, for: caller, needing: .reviewer) }
        switch (release.reports, release.before) {
        case (let reports?, nil): return ReleaseOutcome(released: try await releaseEach(reports, in: slug, as: caller))
        case (nil, let time?): return ReleaseOutcome(released: try await releaseAll(before: time, in: slug, as: caller))
        default: throw Problem.invalid("reports", "or before is required, but not both")
        }
    }

    private func releaseEach(_ seen: [BulkEdit.ReportVersion], in slug: String, as caller: Caller) async throws -> Int {
        guard (1...ReportSelection.maxCount).contains(seen.count) else {
            throw Problem.invalid("reports", "must be 1 to \(ReportSelection.maxCount) reports")
        }
        return try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            var count = 0
            for target in seen {
                let key = try db.reports.keyOfReadable(target.id, in: access)
                let waitingVersion: Int? = try db.value(
                    "SELECT version FROM reports WHERE key = \(key) AND awaits_release = \(true)")
                guard let version = waitingVersion else { continue }
                guard target.version ?? version == version else { throw Problem.changedSinceSeen }
                try db.moderation.release(target.id, key: key, in: access, at: now)
                count += 1
            }
            return count
        }
    }

    private func releaseAll(before time: Timestamp, in slug: String, as caller: Caller) async throws -> Int {
        try await longWrites.perform { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            let work = ReleaseReports(project: access.key, actor: access.user?.id, before: time)
            return (try db.longWrites.begin(.releaseReports, work, inProject: access.key, by: access.user, at: now), ())
        }.count
    }
}

extension ProjectAccess {
    /// A condition on `reports` that matches those that await release. Hidden reports are left out, because they need a
    /// moderation ruling first. The 1 is a literal so that the partial index is used.
    var reportsToRelease: SQL {
        """
        project_key = \(key) AND awaits_release = 1 AND deleted_at IS NULL AND (\(SQL.isUnhiddenReport) OR \(AfterPhotos.areShown))
        AND \(pending.remainingReports)
        """
    }

    /// Whether a new report from this user must await release.
    func holdsNewReport(isAfterPhotos: Bool) -> Bool {
        project.has(.holdForRelease) && !(isAfterPhotos && grants(.reviewer))
    }
}

extension ModerationQueries {
    /// Makes a report await release, if the project requires that. Call it when a report gains unreviewed content.
    package func holdForRelease(_ key: ReportKey, in access: ProjectAccess, at now: Timestamp) throws {
        guard access.project.has(.holdForRelease) else { return }
        try db.reportWriter.update(key, [.awaitsRelease(true)], in: access, at: now)
        try alertReviewersToRelease(in: access, at: now)
    }

    func release(_ id: Report.ID, key: ReportKey, in access: ProjectAccess, at now: Timestamp) throws {
        let awaits: SQL = "awaits_release = \(true)"
        guard try db.reportWriter.update(key, [.awaitsRelease(false)], where: awaits, in: access, at: now) else {
            return
        }
        try db.events.emit(.reportReleased, in: access, at: now, report: id)
    }

    func alertReviewersToRelease(in access: ProjectAccess, at now: Timestamp) throws {
        if access.project.isPublic, !access.grants(.reviewer) {
            try db.notifications.alertReviewers(of: access, at: now)
        }
    }
}

extension Problem {
    fileprivate static let changedSinceSeen = editConflict(
        "A report has changed since you saw it, so nothing was released. Look at it again.")
}
