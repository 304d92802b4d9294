import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Deleting a project hides it from everyone. Its owners can restore it until housekeeping erases it.
package struct ProjectDeletion: Sendable {
    package static let retentionDays = 30

    let store: Store

    package func delete(_ slug: String, as caller: Caller) async throws {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            try db.events.emit(.projectDeleted, in: access, at: now)
            try db.run("UPDATE projects SET deleted_at = \(now) WHERE key = \(access.key)")
            // Invitations and notifications are read without a `ProjectAccess`, so they would still expose the project.
            try db.run("DELETE FROM invitations WHERE project_key = \(access.key)")
            try db.run("DELETE FROM notifications WHERE project_key = \(access.key)")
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
