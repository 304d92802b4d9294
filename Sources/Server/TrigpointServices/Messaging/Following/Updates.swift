import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointCore
import TrigpointStore

/// Keeps the news of a report: public updates from staff, and private additions by its reporter.
package struct Updates: Sendable {
    package static let maxLength = 2000
    /// How many a report can have of each of the two kinds.
    static let maxCount = 50

    let store: Store

    package func updates(of id: Report.ID, in slug: String, as caller: Caller) async throws -> [ReportUpdate] {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            return try db.updates.list(of: db.reports.record(id, in: access), in: access)
        }
    }

    package func post(_ text: String, id: ReportUpdate.ID, on report: Report.ID, in slug: String, as caller: Caller)
        async throws
    {
        try await store.write { db, now in
            let (access, report) = try db.reports.findEditable(report, in: slug, for: caller)
            try db.updates.insert(text, id: id, on: report, isPublic: access.grants(.reviewer), in: access, at: now)
        }
    }

    package func delete(_ id: ReportUpdate.ID, from report: Report.ID, in slug: String, as caller: Caller) async throws
    {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            let key = try db.reports.keyOfReadable(report, in: access)
            guard try db.run("DELETE FROM updates WHERE report_key = \(key) AND id = \(id)") == 1 else { return }
            try db.events.emit(.updateDeleted, in: access, at: now, report: report)
        }
    }
}
