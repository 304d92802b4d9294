import Cryptography
import Database
import Subprocess
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Makes, changes and revokes clients' galleries. `GalleryVisits` serves them.
package struct Galleries: Sendable {
    let store: Store

    package init(store: Store) { self.store = store }

    package func galleries(in slug: String, of job: SiteJob.ID?, _ page: PageRequest, as caller: Caller) async throws
        -> Page<ClientGallery>
    {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            let isOfJob: SQL = try job.map { "job_key = \(try db.siteJobs.find($0, in: access).key)" } ?? "TRUE"
            let found = try db.galleries.list(
                where:
                    "galleries.project_key = \(access.key) AND \(isOfJob) AND \(page.isBelowCursor("galleries.key"))",
                limit: page.rowsToFetch)
            return page.page(of: found, key: \.key, item: \.gallery)
        }
    }

    package func gallery(_ id: ClientGallery.ID, in slug: String, as caller: Caller) async throws -> ClientGallery {
        try await store.read {
            try $0.galleries.find(
                id, in: $0.projects.find(slug, for: caller, needing: .reviewer))
        }
    }

    package func create(_ draft: GalleryDraft, in slug: String, as caller: Caller) async throws -> CreationResult<
        ClientGallery
    > {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            let (id, secret) = (draft.id ?? ClientGallery.ID(), Secret.generate())
            let (filter, job) = try db.galleries.selection(draft.filter, in: access)
            let isNew =
                try db.run(
                    """
                    INSERT INTO galleries (project_key, id, secret_hash, name, selection, job_key, fields,
                        shows_notes, shows_marks, allows_downloads, stamps_downloads, created_at)
                    VALUES (\(access.key), \(id), \(secret.digest), '', \(filter.queryString), \(job),
                        '[]', 0, 0, 0, 0, \(now))
                    ON CONFLICT DO NOTHING
                    """) == 1
            var gallery = try db.galleries.find(id, in: access)
            guard gallery.filter == filter.queryString else { throw Problem.idReused(for: "gallery") }
            if isNew {
                let edit = GalleryEdit(
                    name: draft.name, expiresOn: .set(draft.expiresOn), fields: draft.fields,
                    showsNotes: draft.showsNotes,
                    showsMarks: draft.showsMarks, allowsDownloads: draft.allowsDownloads,
                    stampsDownloads: draft.stampsDownloads)
                try db.galleries.apply(edit, to: &gallery, in: access, at: now)
                gallery.url = Self.link(with: secret, for: caller)
                try db.events.emit(.galleryCreated, in: access, at: now, details: [gallery.name])
            }
            return CreationResult(value: gallery, isRepeat: !isNew)
        }
    }

    package func edit(_ id: ClientGallery.ID, in slug: String, _ edit: GalleryEdit, as caller: Caller) async throws
        -> ClientGallery
    {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            var gallery = try db.galleries.find(id, in: access)
            try db.galleries.apply(edit, to: &gallery, in: access, at: now)
            if edit.replacesLink == true {
                let secret = Secret.generate()
                try db.run("UPDATE galleries SET secret_hash = \(secret.digest) WHERE id = \(id)")
                gallery.url = Self.link(with: secret, for: caller)
            }
            try db.events.emit(.galleryEdited, in: access, at: now, details: [gallery.name])
            return gallery
        }
    }

    package func revoke(_ id: ClientGallery.ID, in slug: String, as caller: Caller) async throws {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            let names: [String] = try db.values(
                "DELETE FROM galleries WHERE project_key = \(access.key) AND id = \(id) RETURNING name")
            if !names.isEmpty { try db.events.emit(.galleryRevoked, in: access, at: now, details: names) }
        }
    }

    private static func link(with secret: Secret, for caller: Caller) -> String {
        caller.origin + Pages.clientGallery.filled(with: Argument(.secret, secret.revealed))
    }
}

extension Connection {
    var galleries: GalleryQueries { GalleryQueries(db: self) }
}

/// The queries for clients' galleries.
struct GalleryQueries {
    let db: Connection

    func list(where condition: SQL, limit: Int) throws -> [(
        key: Int64, project: ProjectKey, gallery: ClientGallery
    )] {
        try db.rows(
            """
            SELECT galleries.key, galleries.project_key, galleries.id, galleries.name, selection,
                site_jobs.id AS job_id, number, site_jobs.name AS job_name, expires_on, fields, shows_notes, shows_marks,
                allows_downloads, stamps_downloads, created_at
            FROM galleries LEFT JOIN site_jobs ON site_jobs.key = job_key
            WHERE \(condition) ORDER BY galleries.key DESC LIMIT \(limit)
            """
        ) { row in
            let job = try row["job_id", as: SiteJob.ID?.self].map {
                try JobSummary(id: $0, number: row["number"], name: row["job_name"])
            }

            let gallery = try ClientGallery(
                id: row["id"], name: row["name"], url: nil, filter: row["selection"], job: job,
                expiresOn: row["expires_on"],
                fields: row.json("fields"), showsNotes: row["shows_notes"], showsMarks: row["shows_marks"],
                allowsDownloads: row["allows_downloads"], stampsDownloads: row["stamps_downloads"],
                createdAt: row["created_at"])
            return try (row["key"], row["project_key"], gallery)
        }
    }

    fileprivate func find(_ id: ClientGallery.ID, in access: ProjectAccess) throws -> ClientGallery {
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
    fileprivate func selection(_ text: String, in access: ProjectAccess) throws -> (ReportFilter, JobKey?) {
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

    fileprivate func apply(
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
        gallery.allowsDownloads = edit.allowsDownloads ?? gallery.allowsDownloads
        gallery.stampsDownloads = edit.stampsDownloads ?? gallery.stampsDownloads
        try db.run(
            """
            UPDATE galleries SET name = \(gallery.name), expires_on = \(gallery.expiresOn), fields = \(json: gallery.fields),
                shows_notes = \(gallery.showsNotes), shows_marks = \(gallery.showsMarks),
                allows_downloads = \(gallery.allowsDownloads), stamps_downloads = \(gallery.stampsDownloads)
            WHERE project_key = \(access.key) AND id = \(gallery.id)
            """)
    }
}
