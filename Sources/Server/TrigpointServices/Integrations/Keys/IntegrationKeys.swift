import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Manages keys for protocols that cannot send a token: Open311 and EGNSS4ALL. The API calls such a key a `Pass`, and
/// does not accept it for authentication.
package struct IntegrationKeys: Sendable {
    /// A client that has presented a valid key.
    package struct Bearer: Sendable {
        package let id: Pass.ID
        package let slug: String
        /// A caller that acts as the key's user.
        package let caller: Caller
        package let hasSignedIn: Bool
    }

    static let maxPerProject = 1000

    let store: Store

    package func passes(in slug: String, as caller: Caller) async throws -> [Pass] {
        try await store.read {
            try $0.integrationKeys.list(where: "TRUE", in: $0.projects.find(slug, for: caller, needing: .owner))
        }
    }

    package func create(_ draft: PassDraft, in slug: String, as caller: Caller) async throws -> Pass {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            let name = try draft.name.validLine("name", maxLength: 100, required: true)
            let (id, secret) = (Pass.ID(), Secret.generate())
            let count = try db.count("SELECT 1 FROM passes WHERE project_key = \(access.key)", upTo: Self.maxPerProject)
            guard count < Self.maxPerProject else {
                throw Problem.limitReached("A project can have \(Self.maxPerProject.grouped) passes. Revoke one first.")
            }
            let user = try Self.user(for: draft, id: id, in: access, db, at: now)
            try db.run(
                """
                INSERT INTO passes (id, project_key, kind, name, user_id, secret_hash, created_at)
                VALUES (\(id), \(access.key), \(draft.kind), \(name), \(user.id), \(secret.digest), \(now))
                """)
            try db.events.emit(.passCreated, in: access, at: now, member: user.id, details: [id.description])
            let shown =
                draft.kind == .open311
                ? secret.revealed : caller.origin + Pages.egnss4all.filled(with: Argument(.secret, secret.revealed))
            return Pass(id: id, kind: draft.kind, name: name, user: user.person, createdAt: now, secret: shown)
        }
    }

    package func revoke(_ id: Pass.ID, in slug: String, as caller: Caller) async throws {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            guard let pass = try db.integrationKeys.list(where: "passes.id = \(id)", in: access).first else {
                throw Problem.notFound("The project has no pass with that id.")
            }
            try db.run("DELETE FROM passes WHERE id = \(id)")
            if pass.kind == .open311 {
                try db.run(
                    "DELETE FROM members WHERE project_key = \(access.key) AND user_id = \(pass.user.id) AND role <> \(Role.owner)"
                )
            }
            try db.events.emit(.passRevoked, in: access, at: now, member: pass.user.id, details: [id.description])
        }
    }

    package func bearer(of secret: Secret, _ kind: Pass.Kind, from visitor: Caller) async throws -> Bearer? {
        try await store.read { db in
            try db.rows(
                """
                SELECT passes.id AS pass_id, slug, signed_in_at IS NOT NULL AS has_signed_in,
                    passes.id AS credential_id, signed_in_at AS last_used_at, users.language, \(User.columns)
                FROM passes JOIN projects ON projects.key = project_key JOIN users ON users.id = user_id
                WHERE secret_hash = \(secret.digest) AND kind = \(kind) AND deactivated_at IS NULL
                """
            ) { row in
                let (id, slug, hasSignedIn): (Pass.ID, String, Bool) = try (
                    row["pass_id"], row["slug"], row["has_signed_in"]
                )
                let caller = try Caller(
                    credential: Credential(row: &row), address: visitor.address, origin: visitor.origin)
                return Bearer(id: id, slug: slug, caller: caller, hasSignedIn: hasSignedIn)
            }.first
        }
    }

    /// Returns the user for a new key. An Open311 key gets its own account, so that its reports and updates are not
    /// attributed to anyone else.
    private static func user(
        for draft: PassDraft, id: Pass.ID, in access: ProjectAccess, _ db: Connection, at now: Timestamp
    ) throws -> User {
        switch draft.kind {
        case .open311:
            guard access.project.isPublic else { throw Problem.editConflict("Open311 is only for public projects.") }
            let user = try db.users.insertGuest(named: "open311-\(id.description.suffix(8))", at: now)
            try db.members.setRole(.reviewer, of: user, inProject: access.key)
            return user
        case .egnss4all:
            try access.require(feature: .egnss4all)
            let isContributor: SQL =
                "id IN (SELECT user_id FROM members WHERE project_key = \(access.key) AND role <> \(Role.viewer))"
            guard let user = try db.users.find(where: "name_key = \(draft.user?.comparisonKey) AND \(isContributor)")
            else {
                throw Problem.invalid("user", "must be the name of a contributor, reviewer or owner of this project")
            }
            return user
        default: throw Problem.invalid("kind", "must be open311 or egnss4all")
        }
    }
}

extension Connection {
    var integrationKeys: IntegrationKeyQueries { IntegrationKeyQueries(db: self) }
}

/// The queries for integration keys.
struct IntegrationKeyQueries {
    let db: Connection

    fileprivate func list(where condition: SQL, in access: ProjectAccess) throws -> [Pass] {
        try db.rows(
            """
            SELECT passes.id, kind, passes.name, users.id AS user_id, users.name AS user_name, passes.created_at
            FROM passes JOIN users ON users.id = user_id
            WHERE project_key = \(access.key) AND \(condition) ORDER BY passes.created_at DESC
            """
        ) {
            try Pass(
                id: $0["id"], kind: $0["kind"], name: $0["name"],
                user: Person(id: $0["user_id"], name: $0["user_name"]), createdAt: $0["created_at"])
        }
    }
}
