import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// Imports reports from uploaded files, and then their photos. An import is private to its user, and is kept for a day.
package struct Imports: Sendable {
    package static let maxBytes = 1_000_000_000
    private static let maxPerUser = 20

    let store: Store
    let intake: PhotoIntake
    let towns: Gazetteer
    let queues: [JobQueue]

    package func create(from source: FileSource, upTo limit: Int = maxBytes, in slug: String, as caller: Caller)
        async throws -> ReportImport
    {
        _ = try await store.read { try $0.projects.find(slug, for: caller, needing: .reviewer) }
        let (outcome, user) = (ReportImport(id: ReportImport.ID()), try caller.signedIn())
        let received = try await source.receive(into: store.folder, upTo: limit)
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            try db.run(
                """
                INSERT INTO imports (id, project_key, user_id, outcome, expires_at, sha256)
                VALUES (\(outcome.id), \(access.key), \(user.id), \(json: outcome), \(now + ReportImport.lifetime),
                    \(received.incoming.hash))
                """)
            // Delete the user's oldest imports, so that repeated attempts do not fill the disk.
            let own: SQL = "SELECT id FROM imports WHERE user_id = \(user.id)"
            try db.run(
                "DELETE FROM imports WHERE id IN (\(own)) AND id NOT IN (\(own) ORDER BY expires_at DESC LIMIT \(Self.maxPerUser))"
            )
        }
        try await received.incoming.keep(as: .imported(outcome.id), in: store.files)
        try await removeFilesWithoutRows()
        return outcome
    }

    package func status(of id: ReportImport.ID, in slug: String, as caller: Caller) async throws -> ReportImport {
        try await store.read { try $0.imports.findOwn(id, in: slug, for: caller).outcome }
    }

    package func run(
        _ id: ReportImport.ID, _ options: ImportOptions, in slug: String, as caller: Caller
    ) async throws -> ReportImport {
        defer { for queue in queues { queue.wake() } }
        return try await store.write { db, now in
            let (access, present) = try db.imports.findOwn(id, in: slug, for: caller)
            let form = try db.forms.current(in: access)[nil] ?? ReportForm.blank
            _ = try (options.file, options.sameIDsRule, ColumnMap(options, form: form))
            _ = try ValueMap(options, settings: access.project.settings, form: form)
            guard !present.isRunning else {
                guard present.options == options else {
                    throw Problem.editConflict("The import is running. Wait for its end.")
                }
                return present
            }
            let outcome = ReportImport(id: id, state: .waiting, options: options)
            try db.imports.save(outcome)
            try db.run("UPDATE imports SET expires_at = \(now + ReportImport.lifetime) WHERE id = \(id)")
            try db.jobs.enqueue(RunImport(id: id, run: ImportRun.ID()), lane: RunImport.kind, at: now)
            return outcome
        }
    }

    /// Returns the file of an import, for one of the importers that answer at once.
    package func file(of id: ReportImport.ID, in slug: String, as caller: Caller) async throws -> FileSource {
        _ = try await status(of: id, in: slug, as: caller)
        return .kept(try await store.files.open(.imported(id)))
    }

    func removeFilesWithoutRows() async throws {
        let files = try await store.files.list(StoredFile.imports)
        let kept: [String] = try await store.read { db in try db.values("SELECT id FROM imports") }
        for file in files where !kept.contains(file.id) { try await store.files.remove(file) }
    }
}

struct StoredImport: Sendable {
    let projectKey: ProjectKey
    let userID: User.ID
    let fileHash: String?
    var outcome: ReportImport

    /// Checks the user's permission. Call it for each batch, because they may lose their role during the import.
    func access(_ db: Connection) throws -> ProjectAccess {
        let user = try db.users.find(where: "id = \(userID)")
        guard let access = try db.projects.list(where: "key = \(projectKey)", seenBy: user, limit: 1).first else {
            throw Problem.forbidden("You are no longer a member of the project.")
        }
        try access.require(.reviewer)
        try access.requireCurrentStatuses()
        return access
    }
}

extension ImportQueries {
    func find(_ id: ReportImport.ID) throws -> StoredImport? {
        try db.rows("SELECT project_key, user_id, sha256, outcome FROM imports WHERE id = \(id)") {
            try StoredImport(
                projectKey: $0["project_key"], userID: $0["user_id"], fileHash: $0["sha256"],
                outcome: $0.json("outcome"))
        }.first
    }

    func findOwn(
        _ id: ReportImport.ID, in slug: String, for caller: Caller
    ) throws -> (access: ProjectAccess, outcome: ReportImport) {
        let access = try db.projects.find(slug, for: caller, needing: .reviewer)
        guard var stored = try find(id), stored.projectKey == access.key, stored.userID == caller.user?.id
        else {
            throw Problem.notFound("You have no such import, or it has expired. Send the file again.")
        }
        if stored.outcome.options.isDryRun != true {
            stored.outcome.awaitedPhotos =
                try db.value("SELECT COUNT(DISTINCT name) FROM awaited_photos WHERE import_id = \(id)") ?? 0
        }
        return (access, stored.outcome)
    }

    func save(_ outcome: ReportImport) throws {
        try db.run("UPDATE imports SET outcome = \(json: outcome) WHERE id = \(outcome.id)")
    }
}
