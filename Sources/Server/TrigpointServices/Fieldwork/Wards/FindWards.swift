import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointCore

/// Finds the ward of each of a project's reports.
struct FindWards: LongWrite {
    private static let stepSize = 256

    private let project: ProjectKey
    private var cursor = ReportCursor()

    static func running(in access: ProjectAccess) -> SQL {
        "long_writes WHERE project_key = \(access.key) AND kind = \(RunningChange.Kind.findWards)"
    }

    /// Starts again from the first report. A small project is done at once.
    static func begin(in access: ProjectAccess, _ db: Connection, at now: Timestamp) throws {
        try db.run("DELETE FROM \(running(in: access))")
        let work = Self(project: access.key)
        let keys: [ReportKey] = try db.values("SELECT key FROM reports WHERE \(work.located) LIMIT \(stepSize)")
        guard keys.count == stepSize else { return try db.reportWriter.findWards(of: keys, in: access) }
        try db.longWrites.begin(.findWards, work, inProject: access.key, by: access.user, at: now)
    }

    private init(project: ProjectKey) { self.project = project }

    private var located: SQL { "project_key = \(project) AND cell IS NOT NULL" }

    mutating func step(_ batch: inout WriteBatch) throws -> Bool {
        // In the order of cells, a step needs the outlines of only a few areas.
        guard let access = try batch.db.projects.systemAccess(project),
            let next = try cursor.advance(by: "cell", among: located, limit: batch.size(Self.stepSize), batch.db)
        else { return false }
        try batch.db.reportWriter.findWards(of: next.wanted, in: access)
        batch.done += next.passed
        return true
    }

    func countRemaining(_ db: Connection) throws -> Int {
        try db.count("SELECT 1 FROM reports WHERE \(located) AND \(cursor.isAhead(by: "cell"))", upTo: .max)
    }
}
