import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Releases the reports that await it, and have not changed since a given time.
struct ReleaseReports: LongWrite {
    let project: ProjectKey
    let actor: User.ID?
    let before: Timestamp
    var last = ReportKey(0)

    mutating func step(_ batch: inout WriteBatch) throws -> Bool {
        let db = batch.db
        guard let access = try db.projects.systemAccess(project) else { return false }
        if let change = access.pending.statuses {
            try batch.advance(change.write)
            return true
        }
        let keys: [ReportKey] = try db.values("\(remaining(in: access)) ORDER BY key LIMIT \(batch.size(32))")
        for key in keys { try db.reportWriter.update(key, [.awaitsRelease(false)], in: access, at: batch.now) }
        (last, batch.done) = (keys.last ?? last, batch.done + keys.count)
        if keys.isEmpty, batch.done > 0 {
            let reviewer = access.asSystem(onBehalfOf: try db.users.find(where: "id = \(actor)"))
            try db.events.emit(.reportsReleased, in: reviewer, at: batch.now, details: [String(batch.done)])
        }
        return !keys.isEmpty
    }

    func countRemaining(_ db: Connection) throws -> Int {
        try db.projects.systemAccess(project).map { try db.count(remaining(in: $0), upTo: .max) } ?? 0
    }

    private func remaining(in access: ProjectAccess) -> SQL {
        "SELECT key FROM reports WHERE \(access.reportsToRelease) AND key > \(last) AND updated_at <= \(before)"
    }
}
