import Database
import TrigpointAPI
import TrigpointCommon

extension Connection {
    package var projects: ProjectQueries { ProjectQueries(db: self) }
}

/// The queries for projects, and who has access to them.
package struct ProjectQueries {
    let db: Connection

    /// Finds a project and checks the caller's role. To non-members, a private project looks as if it did not exist.
    package func find(_ slug: String, for caller: Caller, needing role: Role? = nil) throws -> ProjectAccess {
        if role != nil { _ = try caller.signedIn() }
        let access = try find(slug, seenBy: caller.user)
        if let role { try access.require(role) }
        return access
    }

    /// Finds a project for an author: a contributor, a participant or, in an open project, anyone who is signed in.
    func find(_ slug: String, forAuthor caller: Caller) throws -> ProjectAccess {
        let access = try find(slug, seenBy: caller.signedIn())
        if !access.project.isOpenTo(caller.user), !access.countsAsAuthor { try access.require(.contributor) }
        return access
    }

    package func find(_ slug: String, seenBy user: User?) throws -> ProjectAccess {
        guard let access = try list(where: "slug = \(slug)", seenBy: user, limit: 1).first else {
            throw Problem.notFound("There is no project \(slug.quoted), or it is private and you are not a member.")
                .because("no_such_project")
        }
        return access
    }

    package func list(where condition: SQL, seenBy user: User?, limit: Int, includingDeleted: Bool = false) throws
        -> [ProjectAccess]
    {
        try list(
            where: includingDeleted ? condition : "\(condition) AND deleted_at IS NULL", for: Principal(user),
            limit: limit)
    }

    private func list(where condition: SQL, for principal: Principal, limit: Int) throws -> [ProjectAccess] {
        let isVisible: SQL = principal.ownsEverything ? "TRUE" : "(is_public = \(true) OR role IS NOT NULL)"
        let user = principal.user?.id
        return try db.rows(
            """
            SELECT key, id, slug, name, description, is_public, time_zone, settings, form_version, created_at,
                deleted_at, role, private_fields, public_fields, pending,
                EXISTS (SELECT 1 FROM long_writes WHERE long_writes.project_key = projects.key) AS has_long_write,
                (SELECT state FROM participants WHERE project_key = key AND user_id = \(user)) AS participation,
                (SELECT firm FROM letterheads WHERE project_key = key AND is_public = \(true)) AS firm,
                EXISTS (SELECT 1 FROM letterheads
                    WHERE project_key = key AND is_public = \(true) AND logo IS NOT NULL) AS has_logo
            FROM projects LEFT JOIN members ON project_key = key AND user_id = \(user)
            WHERE \(condition) AND \(isVisible) ORDER BY slug LIMIT \(limit)
            """
        ) { row in
            var access = try ProjectAccess(row: &row, for: principal)
            if access.isLimitedToOwnJobs { access.ownJobs = try db.crews.jobs(ofUserIn: access) }
            return access
        }
    }

    /// Returns the user's access to the project, or nil if they are no longer a member.
    func membership(of id: User.ID?, inProject key: ProjectKey) throws -> ProjectAccess? {
        try list(where: "key = \(key)", seenBy: db.users.find(where: "id = \(id)"), limit: 1)
            .first { $0.grants(.viewer) }
    }

    /// Returns the server's own access to a project, even a deleted one, but not one that is still arriving.
    package func systemAccess(_ key: ProjectKey) throws -> ProjectAccess? {
        try systemAccessToAll(where: "key = \(key)").first
    }

    package func systemAccessToAll(where condition: SQL) throws -> [ProjectAccess] {
        try list(
            where: "(\(condition)) AND COALESCE(deleted_at, 0) <> \(ArrivingProject.marker)",
            for: .system(onBehalfOf: nil), limit: .max)
    }

    /// Finds a project for an action that needs both a role and a feature.
    package func find(
        _ slug: String, for caller: Caller, needing role: Role, feature: ProjectFeature
    ) throws -> ProjectAccess {
        let access = try find(slug, for: caller, needing: role)
        try access.require(feature: feature)
        return access
    }
}
