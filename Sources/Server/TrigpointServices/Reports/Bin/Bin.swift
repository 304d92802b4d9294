import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Lists and erases deleted reports. A deleted report keeps all its data until it is erased.
package struct Bin: Sendable {
    let store: Store
    let longWrites: LongWrites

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
        let last: Timestamp? = try await store.read { db in
            let access = try db.projects.find(slug, forAuthor: caller)
            try access.requireErasing()
            return try db.value("SELECT MAX(deleted_at) FROM reports WHERE \(access.binnedReports)")
        }
        let (_, erased) = try await longWrites.perform { db, now in
            let access = try db.projects.find(slug, forAuthor: caller)
            try access.requireErasing()
            return (try last.map { try EmptyBin.begin(upTo: $0, in: access, db, at: now) }, ())
        }
        return try await store.read { db in
            let kept: SQL = try "SELECT 1 FROM reports WHERE \(db.projects.find(slug, for: caller).binnedReports)"
            return EmptiedBin(erased: erased, kept: try db.count(kept, upTo: .max))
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
            try db.bin.finishErasing(inProject: access.key, at: now)
            return try db.bin.erase([report], in: access, at: now)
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
