import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

extension Imports {
    package func runs(in slug: String, _ page: PageRequest, as caller: Caller) async throws -> Page<ImportRun> {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            let isAfterCursor: SQL = try page.cursorNumbers(count: 1).map { "import_runs.key < \($0[0])" } ?? "TRUE"
            let found = try db.importRuns.list(
                where: isAfterCursor, limit: page.rowsToFetch, in: access, at: store.clock())
            let (rows, next) = page.trimToPage(found) { PageRequest.cursor(of: $0.key.number) }
            return Page(items: rows.map(\.run), nextCursor: next)
        }
    }

    package func run(_ id: ImportRun.ID, in slug: String, as caller: Caller) async throws -> ImportRun {
        try await store.read {
            try $0.importRuns.find(id, in: $0.projects.find(slug, for: caller, needing: .reviewer), at: store.clock())
                .run
        }
    }

    /// Starts to undo a run. It shares its lane with imports, so it waits for one that is running.
    package func undo(_ id: ImportRun.ID, in slug: String, as caller: Caller) async throws -> ImportRun {
        defer { for queue in queues { queue.wake() } }
        return try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            var (key, run) = try db.importRuns.find(id, in: access, at: now)
            guard run.state == .done else { return run }
            run.state = .undoing
            try db.run("UPDATE import_runs SET state = \(run.state) WHERE key = \(key)")
            try db.jobs.enqueue(
                UndoImport(project: access.key, run: id, user: caller.signedIn().id), lane: RunImport.kind, at: now)
            return run
        }
    }
}

extension Connection {
    var importRuns: ImportRunQueries { ImportRunQueries(db: self) }
}

/// The queries for the runs of imports. A run's row stays for good, because it groups the reports that it added.
struct ImportRunQueries {
    /// How long a run can be undone, and so how long the values that it replaced are kept.
    static let undoPeriod = Duration.days(30)

    let db: Connection

    /// Returns whether the project has reports from before runs were recorded, and how many runs have been undone.
    func history(in access: ProjectAccess) throws -> (hasUnrecordedRows: Bool, undoneCount: Int) {
        try (
            db.exists("SELECT 1 FROM import_runs WHERE project_key = \(access.key) AND user_id IS NULL"),
            db.value(
                "SELECT COUNT(*) FROM import_runs WHERE project_key = \(access.key) AND state <> \(ImportRun.State.done)"
            ) ?? 0
        )
    }

    /// Returns the key of a run, which it creates at the first call.
    func begin(_ id: ImportRun.ID, in access: ProjectAccess, at now: Timestamp) throws -> ImportRunKey {
        if let key: ImportRunKey = try db.value(
            "SELECT key FROM import_runs WHERE project_key = \(access.key) AND id = \(id)")
        {
            return key
        }
        let key: ImportRunKey? = try db.value(
            """
            INSERT INTO import_runs (project_key, id, user_id, state, added, changed, kept, created_at)
            VALUES (\(access.key), \(id), \(access.user?.id), \(ImportRun.State.done), 0, 0, 0, \(now)) RETURNING key
            """)
        guard let key else { throw Problem.internalError }
        return key
    }

    func count(added: Int = 0, changed: Int = 0, in run: ImportRunKey) throws {
        try db.run("UPDATE import_runs SET added = added + \(added), changed = changed + \(changed) WHERE key = \(run)")
    }

    /// Drops a run that has done nothing. Returns whether there is anything to undo.
    func finish(_ id: ImportRun.ID, inProject project: ProjectKey) throws -> Bool {
        try db.run("DELETE FROM import_runs WHERE project_key = \(project) AND id = \(id) AND added + changed = 0")
        return try db.exists("SELECT 1 FROM import_runs WHERE project_key = \(project) AND id = \(id)")
    }

    func deleteExpiredChanges(at now: Timestamp) throws {
        try db.run(
            """
            DELETE FROM import_changes WHERE run_key IN (
                SELECT key FROM import_runs WHERE changed > 0 AND state = \(ImportRun.State.done)
                    AND created_at <= \(now + Self.undoPeriod * -1))
            """)
    }

    func find(_ id: ImportRun.ID, in access: ProjectAccess, at now: Timestamp) throws -> (
        key: ImportRunKey, run: ImportRun
    ) {
        guard let found = try list(where: "import_runs.id = \(id)", limit: 1, in: access, at: now).first else {
            throw Problem.notFound("The project has had no such import in the last 30 days.")
        }
        return found
    }

    func list(where condition: SQL, limit: Int, in access: ProjectAccess, at now: Timestamp) throws -> [(
        key: ImportRunKey, run: ImportRun
    )] {
        try db.rows(
            """
            SELECT import_runs.key, import_runs.id, state, user_id, users.name AS user_name, import_runs.created_at,
                added, changed, kept
            FROM import_runs JOIN users ON users.id = user_id
            WHERE project_key = \(access.key) AND import_runs.created_at > \(now + Self.undoPeriod * -1)
                AND \(condition)
            ORDER BY import_runs.key DESC LIMIT \(limit)
            """
        ) { row in
            try (
                row["key"],
                ImportRun(
                    id: row["id"], state: row["state"], user: row.person("user_id", "user_name"),
                    createdAt: row["created_at"],
                    added: row["added"], changed: row["changed"], kept: row["kept"])
            )
        }
    }
}
