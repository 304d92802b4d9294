import TrigpointAPI
import TrigpointCommon

extension ReportWriter {
    /// Files reports under the jobs that their stored values name. A member's unknown number makes a job, and a job's
    /// former number is replaced by its present one.
    ///
    /// - Parameter confirming: Whether new jobs need no confirmation, as when a project first gets jobs.
    /// - Returns: The reports whose number was replaced. Their search index is out of date.
    @discardableResult
    func fileUnderJobs(_ keys: [ReportKey], in access: ProjectAccess, confirming: Bool = false) throws -> [ReportKey] {
        guard access.project.has(.jobs) else {
            try db.run(
                "UPDATE reports SET job_key = NULL WHERE key IN \(list: keys) AND \(unindexed: "job_key") IS NOT NULL")
            return []
        }
        let reports: [(key: ReportKey, job: JobKey?, fields: [String: FieldValue])] = try db.rows(
            "SELECT key, job_key, fields FROM reports WHERE key IN \(list: keys)"
        ) { try ($0["key"], $0["job_key"], $0.fields()) }
        var (known, left, renumbered) = ([String: NumberedJob](), Set<JobKey>(), [ReportKey]())
        for (key, former, fields) in reports {
            var job: NumberedJob?
            if let number = SiteJob.number(in: fields[SiteJob.field]) {
                job = try known[number] ?? db.siteJobs.findOrAdd(number: number, confirmed: confirming, in: access)
                known[number] = job
                if let job, job.number.searchKey != number.searchKey {
                    let new = fields.merging([SiteJob.field: .text(job.number)]) { $1 }
                    try db.run("UPDATE reports SET fields = \(json: new) WHERE key = \(key)")
                    renumbered.append(key)
                }
            }
            guard job?.key != former else { continue }
            try db.run("UPDATE reports SET job_key = \(job?.key) WHERE key = \(key)")
            if let former { left.insert(former) }
        }
        try db.siteJobs.dropAutomatic(ifUnused: left)
        return renumbered
    }

    /// Files stored reports again, after their job's number has changed or their project has got jobs.
    func refile(_ keys: [ReportKey], in access: ProjectAccess, at now: Timestamp) throws {
        for key in try fileUnderJobs(keys, in: access, confirming: true) {
            try db.run("UPDATE reports SET version = version + 1, updated_at = \(now) WHERE key = \(key)")
            try updateSearchIndex(for: key)
        }
    }
}
