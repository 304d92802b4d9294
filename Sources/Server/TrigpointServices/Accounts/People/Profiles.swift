import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

package struct Profiles: Sendable {
    package struct Stored: Sendable {
        package let profile: Profile
        let portrait: Portrait.ID?
    }

    let store: Store

    /// Returns the caller's own profile, or that of a user with a report or comment that the caller can see in the
    /// project. Other profiles are not found.
    package func profile(of name: String, in slug: String, as caller: Caller) async throws -> Stored {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            let isKnownHere: SQL = """
                users.id = \(caller.user?.id)
                OR EXISTS (
                    SELECT 1 FROM reports WHERE \(access.listedReports) AND author_id = users.id AND \(access.isShownInFull))
                OR EXISTS (
                    SELECT 1 FROM comments JOIN reports ON reports.key = report_key
                    WHERE comments.author_id = users.id AND comments.deleted_at IS NULL AND comments.withheld IS NULL
                        AND \(unindexed: "project_key") = \(access.key) AND \(access.isPublished) AND \(access.isShownInFull))
                """
            let stored = try db.users.profile(where: "name_key = \(name.comparisonKey) AND (\(isKnownHere))") {
                user, version in
                API.portrait.path.url(access.project, Argument(.user, user.name), version)
            }
            let (person, joinedAt) = (stored.profile.user, stored.profile.joinedAt)
            let state: Participation? = try db.value(
                "SELECT state FROM participants WHERE project_key = \(access.key) AND user_id = \(person.id)")
            guard state == .blocked else { return stored }
            // Blank a blocked user's profile, or they could still publish through it.
            return Stored(
                profile: Profile(user: person, displayName: "", bio: "", pictureURL: nil, joinedAt: joinedAt),
                portrait: nil)
        }
    }

    package func own(as caller: Caller) async throws -> Stored {
        let user = try caller.signedIn()
        return try await store.read { try $0.users.ownProfile(of: user) }
    }

    package func edit(_ edit: ProfileEdit, as caller: Caller) async throws -> Profile {
        let user = try caller.signedIn()
        let name = try edit.displayName?.validLine("display_name", maxLength: 60)
        let bio = try edit.bio?.validText("bio", maxLength: 300)
        return try await store.write { db, _ in
            try db.run(
                """
                UPDATE users SET display_name = COALESCE(\(name), display_name), bio = COALESCE(\(bio), bio)
                WHERE id = \(user.id)
                """)
            return try db.users.ownProfile(of: user).profile
        }
    }
}

extension UserQueries {
    func ownProfile(of user: User) throws -> Profiles.Stored {
        try profile(where: "id = \(user.id)") { API.ownPortrait.path.filled(with: $1) }
    }

    fileprivate func profile(
        where condition: SQL, pictureURL: (Person, _ version: Argument) -> String
    ) throws -> Profiles.Stored {
        let found = try db.rows(
            "SELECT id, name, portrait_id, display_name, bio, created_at FROM users WHERE deleted_at IS NULL AND \(condition)"
        ) { row in
            let (person, portrait) = try (
                Person(id: row["id"], name: row["name"]), row["portrait_id", as: Portrait.ID?.self]
            )
            let url = portrait.map { pictureURL(person, Argument(.assetVersion, String($0.description.prefix(8)))) }
            return try Profiles.Stored(
                profile: Profile(
                    user: person, displayName: row["display_name"], bio: row["bio"], pictureURL: url,
                    joinedAt: row["created_at"]),
                portrait: portrait)
        }
        guard let stored = found.first else {
            throw Problem.notFound("Nobody of that name has posted in this project.")
        }
        return stored
    }
}
