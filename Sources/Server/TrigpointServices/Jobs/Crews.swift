import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Groups members into crews.
package struct Crews: Sendable {
    static let maxCount = 500
    static let maxMembers = 100

    let store: Store

    package init(store: Store) { self.store = store }

    package func crews(in slug: String, as caller: Caller) async throws -> [Crew] {
        try await store.read {
            try $0.crews.list(where: "TRUE", in: $0.projects.find(slug, for: caller, needing: .viewer))
        }
    }

    package func put(_ draft: CrewDraft, id: Crew.ID, in slug: String, as caller: Caller) async throws -> Crew {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            if !access.project.has(.cleanUps) { try access.require(feature: .jobs) }
            let members = try db.members.users(named: draft.members, as: "members", upTo: Self.maxMembers, in: access)
            let key = try db.crews.save(id, name: draft.name, in: access, at: now)
            try db.run("DELETE FROM crew_members WHERE crew_key = \(key)")
            for user in members { try db.run("INSERT INTO crew_members (crew_key, user_id) VALUES (\(key), \(user))") }
            guard let crew = try db.crews.list(where: "key = \(key)", in: access).first else {
                throw Problem.internalError
            }
            return crew
        }
    }

    package func delete(_ id: Crew.ID, in slug: String, as caller: Caller) async throws {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            guard
                let key: Int64 = try db.value("SELECT key FROM crews WHERE project_key = \(access.key) AND id = \(id)")
            else { return }
            try db.run("UPDATE site_jobs SET crew_key = NULL WHERE crew_key = \(key)")
            try db.run("DELETE FROM crew_members WHERE crew_key = \(key)")
            try db.run("DELETE FROM crews WHERE key = \(key)")
            try db.routing.removeRules(ofCrew: id, in: access)
            try db.events.emit(.crewDeleted, in: access, at: now)
        }
    }
}

extension Connection {
    var crews: CrewQueries { CrewQueries(db: self) }
}

/// The queries for crews.
struct CrewQueries {
    let db: Connection

    func key(of id: Crew.ID, in access: ProjectAccess) throws -> Int64 {
        guard let key: Int64 = try db.value("SELECT key FROM crews WHERE project_key = \(access.key) AND id = \(id)")
        else {
            throw Problem.invalid("crew", "must be one of this project’s crews")
        }
        return key
    }

    func jobs(ofUserIn access: ProjectAccess) throws -> [JobKey] {
        try db.values(
            """
            SELECT key FROM site_jobs WHERE \(unindexed: "project_key") = \(access.key)
                AND crew_key IN (SELECT crew_key FROM crew_members WHERE user_id = \(access.user?.id))
            """)
    }

    func findOrAdd(named name: String, in access: ProjectAccess, at now: Timestamp) throws -> Crew.ID {
        if let id: Crew.ID = try db.value(
            "SELECT id FROM crews WHERE project_key = \(access.key) AND name_key = \(name.searchKey)")
        {
            return id
        }
        let id = Crew.ID()
        _ = try save(id, name: name, in: access, at: now)
        return id
    }

    func remove(_ user: User, fromAllIn access: ProjectAccess) throws {
        try db.run(
            "DELETE FROM crew_members WHERE user_id = \(user.id) AND crew_key IN (SELECT key FROM crews WHERE project_key = \(access.key))"
        )
    }

    fileprivate func save(_ id: Crew.ID, name text: String, in access: ProjectAccess, at now: Timestamp) throws -> Int64
    {
        let name = try text.validLine("name", maxLength: 80, required: true)
        let others: SQL = "SELECT 1 FROM crews WHERE project_key = \(access.key) AND id <> \(id)"
        guard try !db.exists("\(others) AND name_key = \(name.searchKey)") else {
            throw Problem.alreadyTaken("name", name)
        }
        guard try db.count(others, upTo: Crews.maxCount) < Crews.maxCount else {
            throw Problem.limitReached("A project can have \(Crews.maxCount) crews.")
        }
        try db.run(
            """
            INSERT INTO crews (project_key, id, name, name_key) VALUES (\(access.key), \(id), \(name), \(name.searchKey))
            ON CONFLICT (project_key, id) DO UPDATE SET name = excluded.name, name_key = excluded.name_key
            """)
        try db.events.emit(.crewChanged, in: access, at: now, details: [name])
        return try key(of: id, in: access)
    }

    fileprivate func list(where condition: SQL, in access: ProjectAccess) throws -> [Crew] {
        let isOwn: SQL = "key IN (SELECT crew_key FROM crew_members WHERE user_id = \(access.user?.id))"
        let isVisible: SQL = access.isLimitedToOwnJobs || access.hidesOtherMembers ? isOwn : "TRUE"
        let crews: [(key: Int64, id: Crew.ID, name: String)] = try db.rows(
            "SELECT key, id, name FROM crews WHERE project_key = \(access.key) AND \(isVisible) AND \(condition) ORDER BY name_key"
        ) { try ($0["key"], $0["id"], $0["name"]) }
        return try crews.map { key, id, name in
            let members = try db.members.people(among: "SELECT user_id FROM crew_members WHERE crew_key = \(key)")
            return Crew(
                id: id, name: name, members: members.filter { !access.hidesOtherMembers || $0.id == access.user?.id })
        }
    }
}
