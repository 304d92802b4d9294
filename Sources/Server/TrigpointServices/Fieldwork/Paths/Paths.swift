import Database
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Manages walked paths. Only members see them, and a contributor sees only their own.
package struct Paths: Sendable {
    let store: Store

    package init(store: Store) {
        self.store = store
    }

    package func paths(in slug: String, _ page: PageRequest, as caller: Caller) async throws -> Page<WalkedPath> {
        try await store.read {
            try $0.paths.list(where: "TRUE", in: $0.projects.find(slug, for: caller, needing: .viewer), page)
        }
    }

    package func path(_ id: WalkedPath.ID, in slug: String, as caller: Caller) async throws -> WalkedPath {
        try await store.read { try $0.paths.find(id, in: $0.projects.find(slug, for: caller, needing: .viewer)) }
    }

    /// Compares the path with its task's area or, if there is none, with the area that it most resembles.
    package func comparison(of id: WalkedPath.ID, in slug: String, as caller: Caller) async throws -> PathComparison {
        try await store.readInPresentLanguage { db in
            let access = try db.projects.find(slug, for: caller, needing: .viewer)
            return try db.paths.comparison(of: id, in: access)
        }
    }

    /// - Parameter draft: Reads the path. It is called only if the caller has permission to submit.
    package func submit(
        id: WalkedPath.ID, to slug: String, as caller: Caller, _ draft: () async throws -> PathDraft
    ) async throws -> CreationResult<WalkedPath> {
        _ = try await store.read { try $0.projects.find(slug, for: caller, needing: .contributor) }
        let draft = try await draft()
        let path = try await onDiskThread { try NewPath(draft) }
        // A path is accepted even if the feature is disabled, because it may have been recorded before that.
        return try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .contributor)
            let isNew = try db.paths.insert(path, id: id, in: access, at: now)
            let isSame: SQL = "paths.id = \(id) AND paths.digest = \(path.digest) AND author_id = \(access.user?.id)"
            guard let stored = try db.paths.list(where: isSame, in: access, PageRequest()).items.first else {
                throw Problem.idReused(for: "path")
            }
            if isNew {
                try db.events.emit(.pathAdded, in: access, at: now, details: [id.description])
                try db.noteHandIn(for: caller, in: slug, at: now)
            }
            return CreationResult(value: stored, isRepeat: !isNew)
        }
    }
}

extension ProjectAccess {
    var visiblePaths: SQL {
        "paths.project_key = \(key) AND \(grants(.viewer) ? restrictingContributors("paths.author_id") : "FALSE")"
    }
}

extension Connection {
    package var paths: PathQueries { PathQueries(db: self) }
}

/// The queries for walked paths.
package struct PathQueries {
    let db: Connection

    package func find(_ id: WalkedPath.ID, in access: ProjectAccess) throws -> WalkedPath {
        guard var path = try list(where: "paths.id = \(id)", in: access, PageRequest()).items.first else {
            throw Problem.notFound("The project has no path with that id.")
        }
        path.points = try db.rows("SELECT points FROM paths WHERE \(access.visiblePaths) AND id = \(id)") {
            try $0.json("points", as: [RecordedPoint].self)
        }.first
        return path
    }

    /// Returns paths newest first, without their points.
    package func list(where condition: SQL, in access: ProjectAccess, _ page: PageRequest) throws -> Page<WalkedPath> {
        let isBelowCursor = try page.isBelowCursor("paths.key")
        let found = try db.rows(
            """
            SELECT paths.key, paths.id, paths.name, users.id AS author_id, \(access.pending.shownUserName) AS author_name,
                tasks.id AS task_id, tasks.name AS task_name, tasks.state AS task_state, started_at, ended_at,
                point_count, gap_count, length_m, area_m2, flaw, paths.created_at
            FROM paths JOIN users ON users.id = author_id LEFT JOIN tasks ON tasks.key = task_key
            WHERE \(access.visiblePaths) AND \(condition) AND \(isBelowCursor)
            ORDER BY paths.key DESC LIMIT \(page.rowsToFetch)
            """
        ) { row in
            try (
                key: row["key", as: Int64.self],
                path: WalkedPath(
                    id: row["id"], name: row["name"], author: Person(id: row["author_id"], name: row["author_name"]),
                    task: row.task(), startedAt: row["started_at"], endedAt: row["ended_at"],
                    pointCount: row["point_count"], gapCount: row["gap_count"], lengthM: row["length_m"],
                    areaM2: row["area_m2"], flaw: row["flaw"], createdAt: row["created_at"])
            )
        }
        return page.page(of: found, key: \.key, item: \.path)
    }
}
