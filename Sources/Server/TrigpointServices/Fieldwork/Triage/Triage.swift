import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointCore
import TrigpointStore

/// Lets reviewers deal with many reports at once, and owners set the rules for that.
package struct Triage: Sendable {
    let store: Store

    package func take(_ step: TriageStep, in slug: String, as caller: Caller) async throws {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer, feature: .cleanUps)
            guard ReportSelection(step.reports.map(\.id))?.ids.count == step.reports.count else {
                throw Problem.invalid("reports", "must be 1 to \(ReportSelection.maxCount) different reports")
            }
            let update = try step.update?.validText("update", maxLength: Updates.maxLength).nonEmpty
            guard update != nil || step.action != .update else { throw Problem.invalid("update", .required) }
            for seen in step.reports {
                let report = try db.reports.record(seen.id, in: access)
                guard seen.version ?? report.version == report.version, report.deletedAt == nil else {
                    throw Problem.editConflict(
                        "A report has changed since you saw it, so nothing was done. Look at it again.")
                }
            }
            for seen in step.reports {
                // Dealing with one report can change another, which was its duplicate.
                let report = try db.reports.record(seen.id, in: access)
                if let update {
                    try db.updates.insert(
                        update, id: ReportUpdate.ID(), on: report, isPublic: true, in: access, at: now)
                }
                try take(step, on: report, in: access, db, at: now)
            }
        }
    }

    package func setup(of slug: String, as caller: Caller) async throws -> TriageSetup {
        try await store.read { try $0.routing.setup(of: $0.projects.find(slug, for: caller, needing: .reviewer)) }
    }

    @discardableResult
    package func changeSetup(
        of slug: String, as caller: Caller, _ change: @escaping @Sendable (inout TriageSetup) throws -> Void
    ) async throws -> TriageSetup {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .owner, feature: .cleanUps)
            let former = try db.routing.setup(of: access)
            var setup = former
            try change(&setup)
            setup = try db.routing.validated(setup, keeping: former.rules, in: access)
            try db.routing.save(setup, in: access)
            try db.events.emit(.projectEdited, in: access, at: now, details: ["triage"])
            return setup
        }
    }

    private func take(
        _ step: TriageStep, on report: ReportRecord, in access: ProjectAccess, _ db: Connection, at now: Timestamp
    ) throws {
        switch step.action {
        case .release: try db.moderation.release(report.id, key: report.key, in: access, at: now)
        case .close, .reject:
            let meaning: StatusMeaning = step.action == .close ? .cleaned : .rejected
            guard access.project.settings.meaning(of: report.status) != meaning else { return }
            try db.reports.setStatus(report, as: meaning, in: access, at: now)
        case .delete: try db.reports.moveToBin(report, in: access, at: now)
        case .assign: try db.routing.send(report.id, to: step.crew, in: access, at: now)
        case .update: break
        default: throw Problem.invalid("action", "must be release, close, reject, delete, assign or update")
        }
    }
}
