import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Erases the reports that were in a project's bin when someone emptied it.
struct EmptyBin: LongWrite {
    private let project: ProjectKey
    private let actor: User.ID?
    private let erasure: PendingErasure
    private var cursor = ReportCursor()

    /// - Parameter last: When the last of them was put there. What is deleted later stays in the bin.
    static func begin(upTo last: Timestamp, in access: ProjectAccess, _ db: Connection, at now: Timestamp) throws
        -> RunningChange.ID
    {
        let erasure = PendingErasure(
            write: RunningChange.ID(), author: access.grants(.owner) ? nil : access.user?.id, binnedBy: last)
        try db.projects.updatePending(inProject: access.key) { $0.erasures.append(erasure) }
        return try db.longWrites.begin(
            .emptyBin, Self(erasure, in: access), as: erasure.write, inProject: access.key, by: access.user, at: now)
    }

    private init(_ erasure: PendingErasure, in access: ProjectAccess) {
        (project, actor, self.erasure) = (access.key, access.user?.id, erasure)
    }

    private var binnedReports: SQL { "project_key = \(project) AND deleted_at IS NOT NULL" }
    private var isWanted: SQL { "erased_at IS NULL AND \(erasure.reports)" }

    mutating func step(_ batch: inout WriteBatch) throws -> Bool {
        let db = batch.db
        guard let access = try db.projects.systemAccess(project) else { return false }
        if let change = access.pending.statuses {
            try batch.advance(change.write)
        } else if let next = try cursor.advance(
            by: "created_at", among: binnedReports, wanted: isWanted, limit: batch.size(16), db)
        {
            try batch.erase(next.wanted, in: access, onBehalfOf: actor)
        } else {
            try batch.endErasure(inProject: project)
            return false
        }
        return true
    }

    func countRemaining(_ db: Connection) throws -> Int {
        try db.count("SELECT 1 FROM reports WHERE \(binnedReports) AND \(isWanted)", upTo: .max)
    }
}
