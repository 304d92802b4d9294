import Database
import TrigpointAPI
import TrigpointStore

/// Moves reports to another job or another project.
package struct ReportMover: Sendable {
    let store: Store
    let towns: Gazetteer

    package func move(_ move: ReportMove, from slug: String, as caller: Caller) async throws {
        _ = try await store.read { try $0.projects.find(slug, for: caller, needing: .contributor) }
        let ids = try ReportSelection(validating: move.reports, as: "reports").ids
        let number = try move.toJob?.validLine("to_job", maxLength: SiteJob.maxNumberLength).nonEmpty
        try await store.read { db in
            let access = try db.projects.find(move.toProject ?? slug, for: caller, needing: .contributor)
            guard let number, access.project.has(.jobs),
                try db.siteJobs.list(where: "number_key = \(number.searchKey)", in: access).isEmpty
            else { return }
            throw Problem.invalid("to_job", "must be the number of a job")
        }
        guard let target = move.toProject, target != slug else {
            guard let number else { throw Problem.invalid("to_job", "is required unless another project is chosen") }
            let edit = BulkEdit(
                reports: ids.map { BulkEdit.ReportVersion(id: $0) }, set: [SiteJob.field: .text(number)])
            _ = try await BulkEditor(store: store, towns: towns).edit(in: slug, edit, as: caller)
            return
        }
        // All are checked first. Each then gets its own transaction, so that other writers do not wait.
        try await store.read { db in
            let transfer = try ReportTransfer(from: slug, to: target, as: caller, db)
            for id in ids { _ = try transfer.movable(id, toJob: number) }
        }
        for id in ids {
            try await store.write { db, now in
                try ReportTransfer(from: slug, to: target, as: caller, db).move(
                    id, toJob: number, towns: towns, at: now)
            }
        }
    }
}
