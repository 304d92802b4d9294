import Database
import TrigpointAPI
import TrigpointCommon

extension Connection {
    var galleries: GalleryQueries { GalleryQueries(db: self) }
}

/// The queries for clients' galleries.
struct GalleryQueries {
    let db: Connection

    struct Found {
        let key: Int64
        let project: ProjectKey
        var gallery: ClientGallery
    }

    func list(where condition: SQL, limit: Int) throws -> [Found] {
        try db.rows(
            """
            SELECT galleries.key, galleries.project_key, galleries.id, galleries.name, selection,
                site_jobs.id AS job_id, number, site_jobs.name AS job_name, client, clients, expires_on, fields, shows_notes, shows_marks, shows_videos,
                allows_downloads, stamps_downloads, created_at, secret_hash, link_owner_id
            FROM galleries LEFT JOIN site_jobs ON site_jobs.key = job_key
            WHERE \(condition) ORDER BY galleries.key DESC LIMIT \(limit)
            """
        ) { row in
            let job = try row["job_id", as: SiteJob.ID?.self].map {
                try JobSummary(
                    id: $0, number: row["number"], name: row["job_name"],
                    client: row["client", as: String.self].nonEmpty)
            }
            var gallery = try ClientGallery(
                id: row["id"], name: row["name"], url: nil,
                linkState: row["secret_hash", as: String?.self] == nil ? .missing : .working,
                filter: row["selection"], job: job, expiresOn: row["expires_on"],
                fields: row.json("fields"), showsNotes: row["shows_notes"], showsMarks: row["shows_marks"],
                showsVideos: row["shows_videos"],
                allowsDownloads: row["allows_downloads"], stampsDownloads: row["stamps_downloads"],
                createdAt: row["created_at"])
            if try row["clients", as: String?.self] != nil {
                gallery.clients = try row.json("clients", as: [String].self)
            }
            let found = try Found(key: row["key"], project: row["project_key"], gallery: gallery)
            return (found, try row["link_owner_id", as: User.ID?.self])
        }.map { (found: Found, linkOwner: User.ID?) in
            var found = found
            // Whoever has left the office must not keep a live view of its work.
            if found.gallery.linkState == .working, try !isReviewer(linkOwner, in: found.project) {
                found.gallery.linkState = .paused
            }
            return found
        }
    }

    func isReviewer(_ user: User.ID?, in project: ProjectKey) throws -> Bool {
        try db.projects.membership(of: user, inProject: project)?.grants(.reviewer) == true
    }

    func find(_ id: ClientGallery.ID, in access: ProjectAccess) throws -> ClientGallery {
        guard
            let found = try list(
                where: "galleries.project_key = \(access.key) AND galleries.id = \(id)", limit: 1
            ).first
        else {
            throw Problem.notFound("The project has no such gallery. It may have been revoked.")
        }
        return found.gallery
    }

    /// Reads a filter, and replaces a job's number by its id. The number may pass to another client's job one day.
    func selection(_ text: String, in access: ProjectAccess) throws -> (ReportFilter, JobKey?) {
        var filter = try ReportFilter(queryString: text, as: "filter")
        if access.project.has(.jobs), filter.job == nil,
            let number = SiteJob.number(in: filter.fields[SiteJob.field]?.value.map(FieldValue.text))
        {
            let job = try db.siteJobs.findOrAdd(number: number, confirmed: false, in: access)
            filter.job = try db.value("SELECT id FROM site_jobs WHERE key = \(job?.key)")
            filter.fields[SiteJob.field]?.value = nil
        }
        // This throws for a value that does not fit its field.
        _ = try Search(filter, in: access, db)
        return (filter, try filter.job.map { try db.siteJobs.find($0, in: access).key })
    }

    func apply(
        _ edit: GalleryEdit, to gallery: inout ClientGallery, in access: ProjectAccess, at now: Timestamp
    ) throws {
        gallery.name = try edit.name?.validLine("name", maxLength: TextLimit.title, required: true) ?? gallery.name
        if case .set(let day) = edit.expiresOn, day != gallery.expiresOn {
            if let day, day < access.project.zone.localTime(at: now).date {
                throw Problem.invalid("expires_on", "must not be in the past")
            }
            gallery.expiresOn = day
        }
        if let hidden = edit.fields?.first(where: { access.isPrivate(field: $0) }) {
            throw Problem.invalid("fields", "must be fields of the form that are not private, unlike \(hidden.quoted)")
        }
        gallery.fields = edit.fields.map { Set($0).sorted() } ?? gallery.fields
        gallery.showsNotes = edit.showsNotes ?? gallery.showsNotes
        gallery.showsMarks = edit.showsMarks ?? gallery.showsMarks
        if edit.showsVideos == true, !gallery.showsVideos {
            try db.videos.requestCopies(for: gallery, in: access, at: now)
        }
        gallery.showsVideos = edit.showsVideos ?? gallery.showsVideos
        gallery.allowsDownloads = edit.allowsDownloads ?? gallery.allowsDownloads
        gallery.stampsDownloads = edit.stampsDownloads ?? gallery.stampsDownloads
        try db.run(
            """
            UPDATE galleries SET name = \(gallery.name), expires_on = \(gallery.expiresOn), fields = \(json: gallery.fields),
                shows_notes = \(gallery.showsNotes), shows_marks = \(gallery.showsMarks),
                shows_videos = \(gallery.showsVideos),
                allows_downloads = \(gallery.allowsDownloads), stamps_downloads = \(gallery.stampsDownloads)
            WHERE project_key = \(access.key) AND id = \(gallery.id)
            """)
    }
}
