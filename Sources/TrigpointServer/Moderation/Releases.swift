import Database
import TrigpointAPI

/// Gives the public a report's text and photos once a reviewer has checked them. `PublicView` says what it gets before.
struct Releases: Sendable {
    /// Reports released per transaction. Few enough that other writers do not wait long.
    private static let batchSize = 2000
    private static let maxCounted = 1000

    let store: Store

    /// The last to arrive first, so that a large import does not bury what is reported after it.
    func waiting(in slug: String, _ page: PageRequest, as caller: Caller) async throws -> FeatureCollection<Report> {
        try await store.read { db in
            let access = try db.project(slug, for: caller, needing: .reviewer)
            let found: [Int64] = try db.rows(
                """
                SELECT key FROM reports WHERE \(access.reportsToRelease) AND \(page.isBelowCursor("key"))
                ORDER BY key DESC LIMIT \(page.rowsToFetch)
                """
            ) { try $0.next() }
            let (keys, next) = page.cut(found) { PageRequest.cursor(of: $0) }
            return FeatureCollection(try db.reports(withKeys: keys, in: access), nextCursor: next)
        }
    }

    func count(in slug: String, as caller: Caller) async throws -> Tally {
        try await store.read { db in
            let access = try db.project(slug, for: caller, needing: .reviewer)
            let count = try db.count(
                "SELECT 1 FROM reports WHERE \(access.reportsToRelease) ORDER BY key", upTo: Self.maxCounted + 1)
            return count > Self.maxCounted ? .moreThan(Self.maxCounted) : .exactly(count)
        }
    }

    func release(_ release: Release, in slug: String, as caller: Caller) async throws -> ReleaseOutcome {
        _ = try await store.read { try $0.project(slug, for: caller, needing: .reviewer) }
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
            let access = try db.project(slug, for: caller, needing: .reviewer)
            var count = 0
            for target in seen {
                let key = try db.keyOfReadable(target.id, in: access)
                let waitingVersion: Int? = try db.value(
                    "SELECT version FROM reports WHERE key = \(key) AND awaits_release = \(true)")
                guard let version = waitingVersion else { continue }
                guard target.version ?? version == version else { throw Problem.changedSinceSeen }
                try db.release([key], at: now)
                try db.record(.reportReleased, in: access, at: now, report: target.id)
                count += 1
            }
            return count
        }
    }

    private func releaseAll(before time: Timestamp, in slug: String, as caller: Caller) async throws -> Int {
        var (count, last) = (0, Int64(0))
        while true {
            let keys: [Int64] = try await store.write { [last] db, now in
                let access = try db.project(slug, for: caller, needing: .reviewer)
                let batch: [(key: Int64, id: Report.ID)] = try db.rows(
                    """
                    SELECT key, id FROM reports WHERE \(access.reportsToRelease) AND key > \(last) AND updated_at <= \(time)
                    ORDER BY key LIMIT \(Self.batchSize)
                    """
                ) { try ($0.next(), $0.next()) }
                guard !batch.isEmpty else { return [] }
                try db.release(batch.map(\.key), at: now)
                for report in batch { try db.remap(report: report.id, in: access) }
                try db.record(.reportsReleased, in: access, at: now, details: [String(batch.count)])
                return batch.map(\.key)
            }
            guard let end = keys.last else { return count }
            (count, last) = (count + keys.count, end)
        }
    }
}

extension ProjectAccess {
    /// What is hidden altogether is left out: a moderator decides on that first. The literal lets the index serve.
    fileprivate var reportsToRelease: SQL {
        """
        project_key = \(key) AND awaits_release = 1 AND deleted_at IS NULL AND (withheld IS NULL OR \(AfterPhotos.areShown))
        """
    }

    /// Whether a report that the user sends now is to await release.
    func holdsNewReport(isAfterPhotos: Bool) -> Bool {
        project.has(.holdForRelease) && !(isAfterPhotos && project.grants(.reviewer))
    }
}

extension Connection {
    /// The version stays, so that nobody's edit comes into conflict. Copies of the map learn of it through `remap`.
    func release(_ keys: [Int64], at now: Timestamp) throws {
        try run(
            """
            UPDATE reports SET awaits_release = \(false), updated_at = \(now)
            WHERE key IN \(list: keys) AND \(unindexed: "awaits_release") = \(true)
            """)
    }

    /// For a report that has gained something that no reviewer has seen.
    func holdAgain(_ id: Report.ID, in access: ProjectAccess, at now: Timestamp) throws {
        guard access.project.has(.holdForRelease) else { return }
        try run(
            """
            UPDATE reports SET awaits_release = \(true), updated_at = \(now) WHERE project_key = \(access.key) AND id = \(id)
            """)
        try alertReviewersToRelease(in: access, at: now)
    }

    func alertReviewersToRelease(in access: ProjectAccess, at now: Timestamp) throws {
        if access.project.isPublic, !access.project.grants(.reviewer) { try alertReviewers(of: access, at: now) }
    }
}

extension Problem {
    fileprivate static let changedSinceSeen = editConflict(
        "A report has changed since you saw it, so nothing was released. Look at it again.")
}
