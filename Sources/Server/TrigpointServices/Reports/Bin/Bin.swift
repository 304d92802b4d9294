import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Lists and erases deleted reports. A deleted report keeps all its data until it is erased.
package struct Bin: Sendable {
    /// Reports erased per transaction. Small, so that other writers do not wait long.
    static let batchSize = 100

    let store: Store

    package func reports(in slug: String, _ page: PageRequest, as caller: Caller) async throws -> FeatureCollection<
        Report
    > {
        try await store.read { db in
            let access = try db.projects.find(slug, forAuthor: caller)
            return try db.reports.list(where: access.binnedReports, in: access, page)
        }
    }

    /// Empties the bin. An owner erases everyone's reports, and others their own. Reports sent for a task are kept.
    package func empty(in slug: String, as caller: Caller) async throws -> EmptiedBin {
        var (erased, unused) = (0, [SHA256Digest]())
        while true {
            let batch = try await store.write { db, now in
                let access = try db.projects.find(slug, forAuthor: caller)
                try access.requireErasing()
                let isOwn: SQL = access.grants(.owner) ? "TRUE" : "author_id = \(access.user?.id)"
                let reports = try db.bin.erasable(
                    where: "\(isOwn) AND task_key IS NULL", in: access, limit: Self.batchSize)
                let unused = try db.bin.erase(reports, in: access, at: now)
                let isLast = reports.count < Self.batchSize
                let kept =
                    isLast ? try db.count("SELECT 1 FROM reports WHERE \(access.binnedReports)", upTo: .max) : nil
                return (count: reports.count, unused: unused, kept: kept)
            }
            erased += batch.count
            if unused.isEmpty { unused = batch.unused }
            guard let kept = batch.kept else { continue }
            await store.removeUnusedOriginals(unused)
            return EmptiedBin(erased: erased, kept: kept)
        }
    }

    /// Erases one report in the bin. Unlike `empty`, this can erase a report that was sent for a task.
    package func erase(_ id: Report.ID, in slug: String, as caller: Caller) async throws {
        let unused = try await store.write { db, now in
            let access = try db.projects.find(slug, forAuthor: caller)
            let report = try db.reports.record(id, in: access)
            try access.requireErasing()
            guard access.lets(caller.user, erase: report) else {
                throw Problem.forbidden(
                    "Only an owner can erase someone else's report, or one that was sent for a task.")
            }
            guard report.deletedAt != nil else {
                throw Problem.editConflict("The report is not in the bin. Delete it first.")
            }
            return try db.bin.erase(db.bin.erasable(where: "id = \(id)", in: access), in: access, at: now)
        }
        await store.removeUnusedOriginals(unused)
    }

    /// Returns those of the given reports that have been erased, so that a phone can delete its copies.
    ///
    /// Knowing an id is enough permission, because the author may have left the project since.
    package func erased(among ids: [Report.ID], in slug: String, as caller: Caller) async throws -> ReportIDs {
        guard ids.count <= PageRequest.limits.upperBound else {
            throw Problem.invalid("ids", "must name at most \(PageRequest.limits.upperBound) reports")
        }
        return try await store.read { db in
            let erased: [Report.ID] = try db.values(
                """
                SELECT id FROM reports WHERE project_key = (SELECT key FROM projects WHERE slug = \(slug))
                    AND id IN \(list: ids) AND erased_at IS NOT NULL
                """
            )
            // An empty answer would tell an outsider that a private project exists.
            if erased.isEmpty { _ = try db.projects.find(slug, for: caller) }
            return ReportIDs(ids: erased)
        }
    }
}

extension ProjectAccess {
    fileprivate func requireErasing() throws(Problem) {
        guard project.has(.keepsRecords), !grants(.owner) else { return }
        throw .forbidden("This project keeps its reports as records, so only an owner can erase one.")
    }
}
