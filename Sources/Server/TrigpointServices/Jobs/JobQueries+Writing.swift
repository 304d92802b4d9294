import Database
import TrigpointAPI
import TrigpointCommon

/// A job with its present number.
struct NumberedJob {
    let key: JobKey
    let number: String
}

extension JobQueries {
    /// Returns the job that has or had a number.
    func find(number: String, in access: ProjectAccess) throws -> NumberedJob? {
        let hasIt: SQL = "project_key = \(access.key) AND number_key = \(number.searchKey)"
        return try db.rows(
            """
            SELECT key, number FROM site_jobs WHERE \(hasIt) UNION ALL
            SELECT key, number FROM site_jobs WHERE key = (SELECT job_key FROM former_job_numbers WHERE \(hasIt))
            """
        ) { try NumberedJob(key: $0["key"], number: $0["number"]) }.first
    }

    /// Returns the number of the job that differs from `number` only in leading zeros, which spreadsheets drop.
    func restoringZeros(of number: String, in access: ProjectAccess) throws -> String {
        guard number.wholeMatch(of: /[0-9]+/) != nil, try find(number: number, in: access) == nil else { return number }
        let digits = String(number.drop { $0 == "0" })
        let spellings = (0...max(12 - digits.count, 0)).map { String(repeating: "0", count: $0) + digits }
        let known: [String] = try db.values(
            "SELECT number FROM site_jobs WHERE project_key = \(access.key) AND number_key IN \(list: spellings) ORDER BY key"
        )
        guard known.count < 2 else {
            throw Problem.invalid(
                "number", "\(number.quoted) could be job \(known[0]) or \(known[1]). Format the column as text")
        }
        return known.first ?? number
    }

    func isShared(_ key: JobKey) throws -> Bool { try db.exists("SELECT 1 FROM galleries WHERE job_key = \(key)") }

    /// Returns the job that has or had a number. If there is none and the user is a contributor, it makes one.
    func findOrAdd(number: String, confirmed: Bool, in access: ProjectAccess) throws -> NumberedJob? {
        if let job = try find(number: number, in: access) { return job }
        guard access.grants(.contributor) else { return nil }
        return NumberedJob(
            key: try insert(SiteJob.ID(), number: number, confirmed: confirmed, in: access), number: number)
    }

    /// Removes those of the jobs that a number made, that nobody has edited, and that nothing refers to any more.
    func dropAutomatic(ifUnused keys: Set<JobKey>) throws {
        guard !keys.isEmpty else { return }
        let isUnused = ["reports", "galleries", "former_job_numbers", "job_documents"].map { (table: SQL) -> SQL in
            "NOT EXISTS (SELECT 1 FROM \(table) WHERE job_key = site_jobs.key)"
        }
        try db.run("DELETE FROM site_jobs WHERE key IN \(list: keys) AND is_automatic = \(true) AND \(.all(isUnused))")
    }

    func add(_ content: JobContent, id: SiteJob.ID, in access: ProjectAccess) throws {
        try claim(number: content.number, for: nil, in: access)
        try save(content, as: insert(id, number: content.number, confirmed: true, in: access), in: access)
    }

    /// Stores what the office has decided about a job, which confirms it.
    func save(_ content: JobContent, as key: JobKey, in access: ProjectAccess) throws {
        let crew = try content.crew.map { try db.crews.key(of: $0, in: access) }
        let outline: SQL = try content.outline.map { try "\(json: $0)" } ?? "NULL"
        let words = [content.number, content.name, content.address, content.client].joined(separator: " ").searchKey
        try renameGalleries(of: key, after: content)
        try db.run(
            """
            UPDATE site_jobs SET number = \(content.number), number_key = \(content.number.searchKey),
                sort_key = \(SiteJob.sortKey(of: content.number)), name = \(content.name), address = \(content.address),
                client = \(content.client), search_text = \(words), latitude = \(content.position?.latitude),
                longitude = \(content.position?.longitude), outline = \(outline), checklist = \(json: content.checklist),
                crew_key = \(crew), is_open = \(content.isOpen), is_confirmed = \(true), is_automatic = \(false)
            WHERE key = \(key)
            """)
    }

    /// Throws if another job has the number, or had it: a phone that is offline may still send it for that job.
    func claim(number: String, for key: JobKey?, in access: ProjectAccess) throws {
        let hasIt: SQL = "project_key = \(access.key) AND number_key = \(number.searchKey)"
        if let holder: JobKey = try db.value("SELECT key FROM site_jobs WHERE \(hasIt)"), holder != key {
            throw Problem.alreadyTaken("number", number)
        }
        if let holder = try find(number: number, in: access), holder.key != key {
            throw Problem.invalid(
                "number",
                "\(number.quoted) is a former number of the job \(holder.number.quoted), and phones may still send it for that. Release it on that job’s page first"
            )
        }
        try db.run("DELETE FROM former_job_numbers WHERE \(hasIt)")
    }

    func lead(formerNumber: String, to key: JobKey, in access: ProjectAccess) throws {
        try db.run(
            "INSERT INTO former_job_numbers (project_key, number_key, job_key) VALUES (\(access.key), \(formerNumber.searchKey), \(key))"
        )
    }

    /// Readies a project that has just got jobs: its first form gets the field, which must take new numbers too, and
    /// each of the field's choices becomes a job.
    func prepareForms(in access: ProjectAccess, at now: Timestamp) throws {
        let current = try db.forms.current(in: access).forms
        var forms = current
        if !forms.isEmpty, forms.allSatisfy({ $0[SiteJob.field] == nil }) {
            forms[0].fields.insert(FormField(SiteJob.field, keepsLastValue: true), at: 0)
        }
        for (place, form) in forms.enumerated() {
            guard let index = form.fields.firstIndex(where: { $0.key == SiteJob.field && $0.kind.hasChoices }) else {
                continue
            }
            forms[place].fields[index].allowsOtherChoices = true
            for number in form.fields[index].choices.compactMap({ SiteJob.number(in: .text($0)) }) {
                let job = try findOrAdd(number: number, confirmed: true, in: access)
                try db.run("UPDATE site_jobs SET is_automatic = \(false) WHERE key = \(job?.key)")
            }
        }
        if forms != current { _ = try db.forms.publish(forms.validated(), in: access, at: now) }
    }

    /// Keeps the headings that were proposed for a job's galleries in step with its number and name.
    private func renameGalleries(of key: JobKey, after content: JobContent) throws {
        let summaries = try db.rows("SELECT id, number, name FROM site_jobs WHERE key = \(key)") {
            try JobSummary(id: $0["id"], number: $0["number"], name: $0["name"])
        }
        for old in summaries {
            let new = JobSummary(id: old.id, number: content.number, name: content.name)
            try db.run("UPDATE galleries SET name = \(new.label) WHERE job_key = \(key) AND name = \(old.label)")
        }
    }

    private func insert(_ id: SiteJob.ID, number: String, confirmed: Bool, in access: ProjectAccess) throws -> JobKey {
        let key: JobKey? = try db.value(
            """
            INSERT INTO site_jobs (project_key, id, number, number_key, sort_key, search_text, is_confirmed, is_automatic)
            VALUES (\(access.key), \(id), \(number), \(number.searchKey), \(SiteJob.sortKey(of: number)),
                \(number.searchKey), \(confirmed), \(true))
            RETURNING key
            """)
        guard let key else { throw Problem.internalError }
        return key
    }
}
