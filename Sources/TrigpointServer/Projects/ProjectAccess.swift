import Database
import Foundation
import TrigpointAPI

/// Proof that someone may see a project. Queries about a project's contents take one, so none can skip the check.
struct ProjectAccess: Sendable {
    // Nearly every request starts by reading these.
    private static let settings = DecodedJSON<ProjectSettings>()
    private static let fieldLists = DecodedJSON<Set<String>>()
    private static let publicFieldLists = DecodedJSON<PublicFields>()

    let key: Int64
    /// With the role in which the user acts.
    let project: Project
    private(set) var user: User?
    let publicFields: PublicFields
    /// The keys that a form has or once had, and that are not public. For a report's value, ask `isPrivate(field:)`.
    let privateFormFields: Set<String>

    fileprivate init(row: inout Row, user: User?) throws {
        key = try row.next()
        var project = try Project(
            id: row.next(), slug: row.next(), name: row.next(), description: row.next(), isPublic: row.next(),
            timeZone: row.next(), settings: Self.settings.value(of: row.next()), formVersion: row.next(),
            createdAt: row.next(),
            role: row.next())
        privateFormFields = try Self.fieldLists.value(of: row.next())
        publicFields = try Self.publicFieldLists.value(of: row.next())
        (project.participation, project.deletedAt) = try (row.next(), row.next())
        if user?.isAdmin == true { project.role = .owner }
        project.can = project.abilities(of: user)
        project.audience = project.audienceOfNewReports
        project.privateFields = project.countsAsAuthor ? privateFormFields.sorted() : nil
        project.opensAt = project.community.opensOn.map { project.zone.span(of: $0).lowerBound }
        project.closesAt = project.community.closesOn.map { project.zone.span(of: $0).upperBound }
        (self.project, self.user) = (project, user)
    }

    /// For recording what the server did by itself.
    var anonymous: ProjectAccess { acting(as: nil) }

    /// For what follows from someone's deed, and goes beyond what they may see.
    func acting(as user: User?) -> ProjectAccess {
        var access = self
        access.user = user
        return access
    }

    func require(_ role: Role) throws(Problem) {
        guard !project.grants(role) else { return }
        guard user != nil else { throw .signInRequired }
        throw .forbidden("That takes the role of \(role) in this project. Ask one of its owners.")
    }
}

extension Project {
    func grants(_ needed: Role) -> Bool { role.map { $0 >= needed } ?? false }

    /// Whether strangers can join it and post.
    var isOpen: Bool { isPublic && has(.openJoining) }

    var takesAnonymousReports: Bool { isPublic && has(.anonymousReports) }

    /// Whether the user can post here without a role.
    func admits(_ user: User?) -> Bool { takesAnonymousReports || isOpen && user?.isAnonymous != true }

    func takesPosts(from user: User?) -> Bool { grants(.contributor) || admits(user) }

    /// Whether the user can have reports of their own here, by their role or by having joined.
    var countsAsAuthor: Bool { grants(.contributor) || participation != nil }

    var zone: TimeZone { TimeZone(identifier: timeZone) ?? .gmt }
}

extension Connection {
    /// A private project looks to outsiders exactly like one that does not exist.
    func project(_ slug: String, for caller: Caller, needing role: Role? = nil) throws -> ProjectAccess {
        if role != nil { _ = try caller.signedIn() }
        let access = try project(slug, seenBy: caller.user)
        if let role { try access.require(role) }
        return access
    }

    /// For what authors do: contributors, those who have joined and, in an open project, anyone who is signed in.
    func project(_ slug: String, forAuthor caller: Caller) throws -> ProjectAccess {
        let access = try project(slug, seenBy: caller.signedIn())
        if !access.project.admits(caller.user), !access.project.countsAsAuthor { try access.require(.contributor) }
        return access
    }

    func project(_ slug: String, seenBy user: User?) throws -> ProjectAccess {
        guard let access = try projects(where: "slug = \(slug)", seenBy: user, limit: 1).first else {
            throw Problem.notFound("There is no project \(slug.quoted), or it is private and you are not a member.")
        }
        return access
    }

    func projects(
        where condition: SQL, seenBy user: User?, limit: Int, includingDeleted: Bool = false
    ) throws -> [ProjectAccess] {
        // Also for what is done in their name outside a request, such as an import or a mailed link.
        let user = user?.isDeactivated == true ? nil : user
        let isVisible: SQL = user?.isAdmin == true ? "TRUE" : "(is_public = \(true) OR role IS NOT NULL)"
        let isPresent: SQL = includingDeleted ? "TRUE" : "deleted_at IS NULL"
        return try rows(
            """
            SELECT key, id, slug, name, description, is_public, time_zone, settings, form_version, created_at, role,
                private_fields, public_fields,
                (SELECT state FROM participants WHERE project_key = key AND user_id = \(user?.id)), deleted_at
            FROM projects LEFT JOIN members ON project_key = key AND user_id = \(user?.id)
            WHERE \(condition) AND \(isVisible) AND \(isPresent) ORDER BY slug LIMIT \(limit)
            """
        ) { try ProjectAccess(row: &$0, user: user) }
    }

    /// Nil unless the user is still a member.
    func membership(of id: User.ID?, inProject key: Int64) throws -> ProjectAccess? {
        try projects(where: "key = \(key)", seenBy: user(where: "id = \(id)"), limit: 1)
            .first { $0.project.grants(.viewer) }
    }

    /// All that an owner sees, for work that the server does on the owners' standing order. It may be deleted.
    func wholeProject(_ key: Int64) throws -> ProjectAccess? { try wholeProjects(where: "key = \(key)").first }

    func wholeProjects(where condition: SQL) throws -> [ProjectAccess] {
        let server = User(id: User.ID(), name: "", email: nil, isAdmin: true, createdAt: Timestamp(milliseconds: 0))
        return try projects(where: "(\(condition))", seenBy: server, limit: .max, includingDeleted: true)
    }

    /// For what takes both a role and a feature that is switched on.
    func project(
        _ slug: String, for caller: Caller, needing role: Role, feature: ProjectFeature
    ) throws -> ProjectAccess {
        let access = try project(slug, for: caller, needing: role)
        try access.require(feature: feature)
        return access
    }
}
