import Database
import TrigpointAPI
import TrigpointCommon

/// Files a job's reports again after its number has changed, or all of a project's reports when it gets jobs.
struct FileReports: LongWrite {
    private let project: ProjectKey
    private let job: JobKey?
    private var cursor = ReportCursor()

    static func begin(of job: JobKey?, in access: ProjectAccess, _ db: Connection, at now: Timestamp) throws
        -> RunningChange.ID
    {
        try db.longWrites.begin(
            .fileReports, Self(project: access.key, job: job), inProject: access.key, by: access.user, at: now)
    }

    private init(project: ProjectKey, job: JobKey?) { (self.project, self.job) = (project, job) }

    private var scope: SQL {
        job.map { "job_key = \($0) AND \(unindexed: "project_key") = \(project)" } ?? "project_key = \(project)"
    }

    mutating func step(_ batch: inout WriteBatch) throws -> Bool {
        guard let access = try batch.db.projects.systemAccess(project),
            let next = try cursor.advance(by: "created_at", among: scope, limit: batch.size(16), batch.db)
        else { return false }
        try batch.db.reportWriter.refile(next.wanted, in: access, at: batch.now)
        batch.done += next.passed
        return true
    }

    func countRemaining(_ db: Connection) throws -> Int {
        try db.count("SELECT 1 FROM reports WHERE \(scope) AND \(cursor.isAhead(by: "created_at"))", upTo: .max)
    }
}
