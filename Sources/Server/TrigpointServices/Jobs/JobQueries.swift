import Database
import Foundation
import TrigpointAPI
import TrigpointCommon

package struct StoredJob: Sendable {
    let key: JobKey
    package var job: SiteJob
}

extension Connection {
    package var siteJobs: JobQueries { JobQueries(db: self) }
}

/// The queries that read jobs. They are `site_jobs` in the store, where `jobs` is the queue of background work.
package struct JobQueries {
    let db: Connection

    package func find(_ id: SiteJob.ID, in access: ProjectAccess) throws -> StoredJob {
        guard var found = try list(where: "site_jobs.id = \(id)", in: access).first else {
            throw Problem.notFound("The project has no such job, or it is another crew’s.")
        }
        found.job.formerNumbers = try db.values(
            "SELECT number_key FROM former_job_numbers WHERE job_key = \(found.key) ORDER BY number_key LIMIT 100")
        return found
    }

    /// Returns the one job that a filter names, by its id or by its number.
    package func find(namedBy filter: ReportFilter, in access: ProjectAccess) throws -> SiteJob? {
        let number = filter.fields[SiteJob.field]?.value?.searchKey
        guard let isNamed: SQL = filter.job.map({ "site_jobs.id = \($0)" }) ?? number.map({ "number_key = \($0)" })
        else { return nil }
        return try list(where: isNamed, in: access).first?.job
    }

    package func list(search: String?, state: JobState?, in access: ProjectAccess, _ page: PageRequest) throws -> Page<
        SiteJob
    > {
        var conditions: [SQL] = [access.visibleJobs, "sort_key > \(page.cursor ?? "")"]
        if let state { conditions.append(state == .unconfirmed ? "is_confirmed = 0" : "is_open = \(state == .open)") }
        for word in try search?.validLine("q", maxLength: 200).searchKey.split(separator: " ") ?? [] {
            let isInDocument: SQL = """
                EXISTS (SELECT 1 FROM job_documents
                    WHERE job_key = site_jobs.key AND \(SQL.column("words", contains: String(word))))
                """
            conditions.append(.any([.column("search_text", contains: String(word)), isInDocument]))
        }
        let found: [(key: JobKey, cursor: String, size: Int)] = try db.rows(
            """
            SELECT key, sort_key, \(db.bytes(in: "outline", "checklist", "search_text")) AS size FROM site_jobs
            WHERE \(.all(conditions)) ORDER BY sort_key LIMIT \(page.rowsToFetch)
            """
        ) { try ($0["key"], $0["sort_key"], $0["size"]) }
        let (rows, next) = page.fitting(found.map { 2 * $0.size }).trimToPage(found, cursor: \.cursor)
        return Page(
            items: try list(where: "site_jobs.key IN \(list: rows.map(\.key))", in: access).map(\.job), nextCursor: next
        )
    }

    /// Returns each job with a function that tells how many metres from it a position is.
    func summaries(of keys: Set<JobKey>, in access: ProjectAccess) throws -> [JobKey: (
        job: JobSummary, metres: (Coordinate) -> Double?
    )] {
        guard !keys.isEmpty, access.project.has(.jobs) else { return [:] }
        var found: [JobKey: (job: JobSummary, metres: (Coordinate) -> Double?)] = [:]
        try db.forEachRow(
            """
            SELECT key, id, number, name, client, latitude, longitude, outline FROM site_jobs
            WHERE key IN \(list: keys) AND \(unindexed: "(\(access.visibleJobs))")
            """
        ) { row in
            let (key, job): (JobKey, JobSummary) = try (
                row["key"],
                JobSummary(
                    id: row["id"], number: row["number"], name: row["name"],
                    client: row["client", as: String.self].nonEmpty)
            )
            let (point, outline) = try (row.position(), row.jobOutline()?.outline)
            found[key] = (
                job,
                { position in
                    outline.map { $0.contains(position) ? 0 : $0.wayToEdge(from: position).length }
                        ?? point?.distance(to: position)
                }
            )
        }
        return found
    }

    /// Returns the jobs with a word in their name, address or client, for a search of reports.
    func keys(named word: String, in access: ProjectAccess) throws -> [JobKey] {
        guard access.project.has(.jobs), access.grants(.viewer) else { return [] }
        return try db.values(
            """
            SELECT key FROM site_jobs WHERE \(access.visibleJobs) AND \(SQL.column("search_text", contains: word))
                AND NOT \(SQL.column("number_key", contains: word))
            """)
    }

    /// Returns the matching jobs, by number.
    func list(where condition: SQL, in access: ProjectAccess) throws -> [StoredJob] {
        let found = try db.rows(
            """
            SELECT site_jobs.key, site_jobs.id, number, site_jobs.name, address, client, latitude, longitude, outline,
                crews.id AS crew_id, crews.name AS crew_name, is_open, is_confirmed, checklist
            FROM site_jobs LEFT JOIN crews ON crews.key = crew_key
            WHERE \(access.visibleJobs) AND \(condition) ORDER BY \(unindexed: "sort_key")
            """
        ) { row in
            let outline = try row.jobOutline()
            let crew = try row["crew_id", as: Crew.ID?.self].map { CrewSummary(id: $0, name: try row["crew_name"]) }
            let checklist = try row.json("checklist", as: [String].self).map { RequiredShot(name: $0, reportID: nil) }
            return try StoredJob(
                key: row["key"],
                job: SiteJob(
                    id: row["id"], number: row["number"], name: row["name"], address: row["address"],
                    client: row["client"],
                    position: row.position().map(Point.init), outline: outline, crew: crew, isOpen: row["is_open"],
                    isConfirmed: row["is_confirmed"], checklist: checklist, latest: nil, waiting: 0))
        }
        let documents = try db.documents.list(ofJobs: found.map(\.key), in: access)
        return try found.map { stored in
            var stored = try withProgress(stored, in: access)
            stored.job.documents = documents[stored.key]
            return stored
        }
    }

    private func withProgress(_ stored: StoredJob, in access: ProjectAccess) throws -> StoredJob {
        var job = stored.job
        let isIn: SQL =
            "job_key = \(stored.key) AND \(unindexed: "(\(ReportCondition.all([access.isListed, access.showsItsJob])))")"
        job.latest = try db.rows(
            """
            SELECT id, created_at, latitude, longitude,
                (SELECT id FROM photos WHERE report_key = key AND ordinal = 0) AS photo_id
            FROM reports WHERE \(isIn) ORDER BY created_at DESC, key DESC LIMIT 1
            """
        ) { row in
            try LatestReport(
                id: row["id"], createdAt: row["created_at"],
                thumbnailURL: row["photo_id", as: Photo.ID?.self].map { access.url(of: $0, API.thumbnail) },
                position: row.position().map(Point.init))
        }.first
        guard job.latest != nil else { return stored }

        let settings = access.project.settings
        if let status = settings.waitingStatus {
            let isWaiting: SQL = "status IN \(list: try access.storedNames(ofStatuses: [status]))"
            job.waiting = try db.count("SELECT 1 FROM reports WHERE \(isIn) AND \(isWaiting)", upTo: SiteJob.maxWaiting)
        }
        if !job.checklist.isEmpty {
            let rejected = try access.storedNames(ofStatuses: settings.review.map { [$0.rejected] } ?? [])
            let taken: [(String, Report.ID)] = try db.rows(
                """
                SELECT shot, MAX(id) AS id FROM reports
                WHERE \(isIn) AND shot IS NOT NULL AND NOT \(ReportCondition.hasStatus(rejected)) GROUP BY shot
                """
            ) { try ($0["shot", as: String.self].searchKey, $0["id"]) }
            let reports = Dictionary(taken) { $1 }
            job.checklist = job.checklist.map { RequiredShot(name: $0.name, reportID: reports[$0.name.searchKey]) }
        }
        return StoredJob(key: stored.key, job: job)
    }
}

extension Row {
    fileprivate mutating func jobOutline() throws -> MultiPolygon? {
        try self["outline", as: String?.self].map { try JSONDecoder().decode(MultiPolygon.self, from: Data($0.utf8)) }
    }
}
