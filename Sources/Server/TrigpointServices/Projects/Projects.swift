import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

package struct Projects: Sendable {
    let store: Store
    let longWrites: LongWrites

    package init(store: Store, longWrites: LongWrites? = nil) {
        (self.store, self.longWrites) = (store, longWrites ?? LongWrites(store: store))
    }

    package func projects(_ page: PageRequest, as caller: Caller) async throws -> Page<Project> {
        try await store.read { db in
            let found = try db.projects.list(
                where: "slug > \(page.cursor ?? "")", seenBy: caller.user, limit: page.rowsToFetch)
            return page.page(of: found.map(\.payload), cursor: \.slug)
        }
    }

    package func project(_ slug: String, as caller: Caller, needing role: Role? = nil) async throws -> Project {
        try await store.read { try $0.projects.find(slug, for: caller, needing: role).payload }
    }

    package func create(_ draft: ProjectDraft, as caller: Caller) async throws -> Project {
        guard try caller.signedIn().isGuest != true else {
            throw Problem.forbidden("An account that joined with a nickname cannot create projects.")
        }
        let preset = try Preset.named(draft.preset)
        return try await store.write { try $0.projects.insert(draft, from: preset, ownedBy: caller, at: $1) }
    }

    /// Makes a project with the forms, settings and letterhead of another.
    package func copy(_ slug: String, to copy: ProjectCopy, as caller: Caller) async throws -> Project {
        try await store.write { db, now in
            let source = try db.projects.find(slug, for: caller, needing: .owner)
            var settings = source.project.settings
            // Areas, terms and entries are not copied, and the copy must erase nothing unasked.
            (settings.isSample, settings.termsVersion, settings.resultAt, settings.retention) = (nil, nil, nil, nil)
            let model = Preset(
                id: "", name: "", summary: "", isPublic: source.project.isPublic, settings: settings,
                forms: try db.forms.current(in: source).forms,
                alerts: Array(
                    Set(try db.alerts.list(in: source).map { Preset.Alert(field: $0.field, value: $0.value) })))
            let draft = ProjectDraft(slug: copy.slug, name: copy.name, preset: "", timeZone: source.project.timeZone)
            let project = try db.projects.insert(draft, from: model, ownedBy: caller, at: now)
            try db.run(
                """
                INSERT INTO letterheads (project_key, firm, logo)
                SELECT \(db.projects.find(project.slug, for: caller).key), firm, logo FROM letterheads
                WHERE project_key = \(source.key)
                """)
            return project
        }
    }

    package func edit(_ slug: String, _ edit: ProjectEdit, as caller: Caller) async throws -> Project {
        let (project, _) = try await longWrites.perform { db, now in
            var write: RunningChange.ID?
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            let changes = try edit.changes(to: access.project)
            let project = try changes.result.validated()
            if project != access.project {
                try db.run(
                    """
                    UPDATE projects SET name = \(project.name), description = \(project.description),
                        is_public = \(project.isPublic), time_zone = \(project.timeZone), settings = \(json: project.settings)
                    WHERE key = \(access.key)
                    """)
                if project.isPublic, !access.project.isPublic { try db.layers.hideOwn(in: access) }
                if project.community.roundingM != access.project.community.roundingM {
                    write = try RoundPositions.begin(in: db.projects.find(slug, for: caller), db, at: now)
                }
                if project.has(.jobs), !access.project.has(.jobs) {
                    let withJobs = try db.projects.find(slug, for: caller)
                    try db.siteJobs.prepareForms(in: withJobs, at: now)
                    let filing = try FileReports.begin(of: nil, in: withJobs, db, at: now)
                    write = write ?? filing
                }
                if project.has(.contest), !access.project.has(.contest) {
                    try db.votes.withdrawOwn(in: access, at: now)
                }
                if project.has(.cleanUps), !access.project.has(.cleanUps) {
                    try FindWards.begin(in: db.projects.find(slug, for: caller), db, at: now)
                }
                try db.events.emit(.projectEdited, in: access, at: now, details: changes.names, changes: changes.values)
            }
            if let keys = edit.requiredFields {
                try db.forms.require(fields: keys, in: db.projects.find(slug, for: caller), at: now)
            }
            return (write, try db.projects.find(slug, for: caller).payload)
        }
        return project.isChanging == true ? try await self.project(slug, as: caller) : project
    }
}

extension ProjectQueries {
    func save(_ settings: ProjectSettings, in access: ProjectAccess) throws {
        try db.run("UPDATE projects SET settings = \(json: settings) WHERE key = \(access.key)")
    }

    package func insert(
        _ draft: ProjectDraft, from preset: Preset, ownedBy caller: Caller, at now: Timestamp
    ) throws -> Project {
        let project = try ProjectRecord(
            id: Project.ID(), slug: draft.slug, name: draft.name ?? draft.slug,
            description: draft.description ?? "",
            isPublic: draft.isPublic ?? preset.isPublic, timeZone: draft.timeZone ?? "UTC",
            settings: preset.settings,
            formVersion: 1, createdAt: now
        ).validated()
        let key: ProjectKey? = try db.value(
            """
            INSERT INTO projects (id, slug, name, description, is_public, time_zone, settings, created_at)
            VALUES (\(project.id), \(project.slug), \(project.name), \(project.description), \(project.isPublic),
                \(project.timeZone), \(json: project.settings), \(now))
            ON CONFLICT DO NOTHING RETURNING key
            """)
        guard let key else { throw Problem.alreadyTaken("slug", project.slug) }
        try db.forms.insert(ProjectForms(version: 1, forms: preset.forms), inProject: key)
        for alert in preset.alerts ?? [] { try db.alerts.insert(alert, inProject: key) }
        try db.members.setRole(.owner, of: caller.signedIn(), inProject: key)
        try db.forms.updatePublicFields(of: preset.forms, in: self.find(project.slug, for: caller))
        let access = try self.find(project.slug, for: caller)
        try db.events.emit(.projectCreated, in: access, at: now)
        return access.payload
    }
}
