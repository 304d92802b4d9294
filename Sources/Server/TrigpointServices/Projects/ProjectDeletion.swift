import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Deleting a project hides it from everyone. Its owners can restore it until housekeeping erases it.
package struct ProjectDeletion: Sendable {
    package static let retentionDays = 30

    let store: Store
    let longWrites: LongWrites

    package func delete(_ slug: String, as caller: Caller) async throws {
        try await longWrites.perform { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            try db.events.emit(.projectDeleted, in: access, at: now)
            try db.run("UPDATE projects SET deleted_at = \(now) WHERE key = \(access.key)")
            // Invitations are read without a `ProjectAccess`, so they would still expose the project.
            try db.run("DELETE FROM invitations WHERE project_key = \(access.key)")
            let rest = DeleteNotifications(project: access.key)
            return (try db.longWrites.begin(.deleteProject, rest, inProject: access.key, by: access.user, at: now), ())
        }
    }

    package func deleted(_ page: PageRequest, as caller: Caller) async throws -> Page<Project> {
        try await store.read { db in
            let found = try db.projects.restorable(
                where: "slug > \(page.cursor ?? "")", by: caller, limit: page.rowsToFetch)
            return page.page(of: found.map(\.payload), cursor: \.slug)
        }
    }

    package func restore(_ slug: String, as caller: Caller) async throws -> Project {
        try await store.write { db, now in
            if let access = try db.projects.restorable(where: "slug = \(slug)", by: caller, limit: 1).first {
                try db.run("UPDATE projects SET deleted_at = NULL WHERE key = \(access.key)")
                try db.events.emit(.projectRestored, in: access, at: now)
            }
            return try db.projects.find(slug, for: caller, needing: .owner).payload
        }
    }
}

/// Deletes the notifications of a deleted project, unless it is restored first.
struct DeleteNotifications: LongWrite {
    let project: ProjectKey

    private var remaining: SQL {
        """
        SELECT key FROM notifications
        WHERE project_key = (SELECT key FROM projects WHERE key = \(project) AND deleted_at IS NOT NULL)
        """
    }

    func step(_ batch: inout WriteBatch) throws -> Bool {
        let count = try batch.db.run("DELETE FROM notifications WHERE key IN (\(remaining) LIMIT \(batch.size(128)))")
        batch.done += count
        return count > 0
    }

    func countRemaining(_ db: Connection) throws -> Int { try db.count(remaining, upTo: .max) }
}

extension ProjectQueries {
    fileprivate func restorable(where condition: SQL, by caller: Caller, limit: Int) throws -> [ProjectAccess] {
        let user = try caller.signedIn()
        let isOwner: SQL = user.isAdmin ? "TRUE" : "role = \(Role.owner)"
        return try list(
            where: "\(condition) AND deleted_at > \(ProjectErasure.erasingMarker) AND \(isOwner)", seenBy: user,
            limit: limit,
            includingDeleted: true)
    }
}
