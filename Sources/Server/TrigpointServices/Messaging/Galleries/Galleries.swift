import Cryptography
import Database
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

    /// Returns a job's own galleries, and those of several jobs that can show it.
    package func galleries(in slug: String, showing job: SiteJob, as caller: Caller) async throws -> [ClientGallery] {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            let key = try db.siteJobs.find(job.id, in: access).key
            return try db.galleries.list(
                where: "galleries.project_key = \(access.key) AND (job_key = \(key) OR job_key IS NULL)", limit: 1000
            ).map(\.gallery).filter { gallery in
                guard let clients = gallery.clients else { return true }
                return try job.client.isEmpty
                    ? ReportFilter(queryString: gallery.filter, as: "filter").client == nil
                    : clients.map(\.searchKey).contains(job.client.searchKey)
            }
        }
    }

    package func gallery(_ id: ClientGallery.ID, in slug: String, as caller: Caller) async throws -> ClientGallery {
        try await store.read {
            try $0.galleries.find(
                id, in: $0.projects.find(slug, for: caller, needing: .reviewer))
        }
    }

    /// Returns what a gallery selects, with the clients that it keeps to and that still have a job.
    package func selection(of gallery: ClientGallery, in slug: String, as caller: Caller) async throws
        -> ClientSelection
    {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            return try ClientSelection(
                filter: ReportFilter(queryString: gallery.filter, as: "filter"),
                clients: gallery.clients?.filter { try !db.siteJobs.jobs(ofClient: $0, in: access).isEmpty })
        }
    }

    package func countPaused(in slug: String, as caller: Caller) async throws -> Int {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            let byOwner = try db.rows(
                """
                SELECT link_owner_id, COUNT(*) AS links FROM galleries
                WHERE project_key = \(access.key) AND secret_hash IS NOT NULL GROUP BY link_owner_id
                """
            ) { try (owner: $0["link_owner_id", as: User.ID?.self], links: $0["links", as: Int.self]) }
            return try byOwner.filter { try !db.galleries.isReviewer($0.owner, in: access.key) }.map(\.links).reduce(
                0, +)
        }
    }

    package func create(_ draft: GalleryDraft, in slug: String, as caller: Caller) async throws -> CreationResult<
        ClientGallery
    > {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            let (id, secret) = (draft.id ?? ClientGallery.ID(), Secret.generate())
            let (asked, job) = try db.galleries.selection(draft.filter, in: access)
            let selection = try db.siteJobs.selection(asked, in: access)
            let filter = selection.filter
            // A word that finds one client's reports today may be in a note on another client's job tomorrow.
            let clients: SQL = try selection.clients.flatMap { $0.isEmpty ? nil : try "\(json: $0)" } ?? "NULL"
            let isNew =
                try db.run(
                    """
                    INSERT INTO galleries (project_key, id, secret_hash, link_owner_id, name, selection, job_key,
                        fields, shows_notes, shows_marks, allows_downloads, stamps_downloads, created_at, clients)
                    VALUES (\(access.key), \(id), \(secret.digest), \(access.user?.id), '', \(filter.queryString),
                        \(job), '[]', 0, 0, 0, 0, \(now), \(clients))
                    ON CONFLICT DO NOTHING
                    """) == 1
            var gallery = try db.galleries.find(id, in: access)
            guard gallery.filter == filter.queryString else { throw Problem.idReused(for: "gallery") }
            if isNew {
                let edit = GalleryEdit(
                    name: draft.name, expiresOn: .set(draft.expiresOn), fields: draft.fields,
                    showsNotes: draft.showsNotes,
                    showsMarks: draft.showsMarks, showsVideos: draft.showsVideos,
                    allowsDownloads: draft.allowsDownloads,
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
            if edit.replacesLink == true || (edit.resumesLink == true && gallery.linkState == .paused) {
                try db.run("UPDATE galleries SET link_owner_id = \(access.user?.id) WHERE id = \(id)")
                gallery.linkState = .working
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
