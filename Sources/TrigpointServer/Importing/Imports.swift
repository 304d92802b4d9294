import Database
import TrigpointAPI

/// Files of reports, from their arrival to their photos. Each is its sender's alone, and is kept for a day.
struct Imports: Sendable {
    static let maxBytes = 1_000_000_000
    private static let maxPerUser = 20
    static let lifetime = Duration.days(1)

    let store: Store
    let intake: PhotoIntake
    let towns: Gazetteer
    let queues: [JobQueue]

    func create(from source: FileSource, in slug: String, as caller: Caller) async throws -> ReportImport {
        _ = try await store.read { try $0.project(slug, for: caller, needing: .reviewer) }
        let (outcome, user) = (ReportImport(id: ReportImport.ID()), try caller.signedIn())
        let received = try await source.receive(into: store.folder, upTo: Self.maxBytes)
        try await store.write { db, now in
            let access = try db.project(slug, for: caller, needing: .reviewer)
            try db.run(
                """
                INSERT INTO imports (id, project_key, user_id, outcome, expires_at)
                VALUES (\(outcome.id), \(access.key), \(user.id), \(json: outcome), \(now + Self.lifetime))
                """)
            // The oldest make way, so that trying again and again does not fill the disk.
            let own: SQL = "SELECT id FROM imports WHERE user_id = \(user.id)"
            try db.run(
                "DELETE FROM imports WHERE id IN (\(own)) AND id NOT IN (\(own) ORDER BY expires_at DESC LIMIT \(Self.maxPerUser))"
            )
        }
        try await received.incoming.keep(as: .imported(outcome.id), in: store.files)
        try await removeFilesWithoutRows()
        return outcome
    }

    func status(of id: ReportImport.ID, in slug: String, as caller: Caller) async throws -> ReportImport {
        try await store.read { try $0.ownImport(id, in: slug, for: caller).outcome }
    }

    func run(
        _ id: ReportImport.ID, _ options: ImportOptions, in slug: String, as caller: Caller
    ) async throws -> ReportImport {
        defer { for queue in queues { queue.wake() } }
        return try await store.write { db, now in
            let present = try db.ownImport(id, in: slug, for: caller).outcome
            _ = try (options.order, ColumnMap(options, form: ReportForm.blank))
            guard !present.isRunning else {
                guard present.options == options else {
                    throw Problem.editConflict("The import is running. Wait for its end.")
                }
                return present
            }
            let outcome = ReportImport(id: id, state: .waiting, options: options)
            try db.save(outcome)
            try db.run("UPDATE imports SET expires_at = \(now + Self.lifetime) WHERE id = \(id)")
            try db.enqueue(RunImport(id: id), lane: RunImport.kind, at: now)
            return outcome
        }
    }

    func removeFilesWithoutRows() async throws {
        let files = try await store.files.list(StoredFile.imports)
        let kept: [String] = try await store.read { db in try db.rows("SELECT id FROM imports") { try $0.next() } }
        for file in files where !kept.contains(file.id) { try await store.files.remove(file) }
    }
}

struct StoredImport: Sendable {
    let projectKey: Int64
    let userID: User.ID
    var outcome: ReportImport

    /// Asked for each batch, because an import can outlast a membership.
    func access(_ db: Connection) throws -> ProjectAccess {
        let user = try db.user(where: "id = \(userID)")
        guard let access = try db.projects(where: "key = \(projectKey)", seenBy: user, limit: 1).first else {
            throw Problem.forbidden("You are no longer a member of the project.")
        }
        try access.require(.reviewer)
        return access
    }
}

extension Connection {
    func storedImport(_ id: ReportImport.ID) throws -> StoredImport? {
        try rows("SELECT project_key, user_id, outcome FROM imports WHERE id = \(id)") {
            try StoredImport(projectKey: $0.next(), userID: $0.next(), outcome: $0.nextJSON())
        }.first
    }

    func ownImport(
        _ id: ReportImport.ID, in slug: String, for caller: Caller
    ) throws -> (access: ProjectAccess, outcome: ReportImport) {
        let access = try project(slug, for: caller, needing: .reviewer)
        guard var stored = try storedImport(id), stored.projectKey == access.key, stored.userID == caller.user?.id
        else {
            throw Problem.notFound("You have no such import, or it has expired. Send the file again.")
        }
        if stored.outcome.options.isDryRun != true {
            stored.outcome.awaitedPhotos =
                try value("SELECT COUNT(DISTINCT name) FROM awaited_photos WHERE import_id = \(id)") ?? 0
        }
        return (access, stored.outcome)
    }

    func save(_ outcome: ReportImport) throws {
        try run("UPDATE imports SET outcome = \(json: outcome) WHERE id = \(outcome.id)")
    }
}
