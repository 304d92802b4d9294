import Database
import TrigpointAPI
import TrigpointCommon

/// Proof that someone may see a project. Queries about a project's contents take one, so none can skip the check.
package struct ProjectAccess: ProjectRights, Sendable {
    // Nearly every request starts by reading these, so their decoded values are cached.
    private static let settings = DecodedJSONCache<ProjectSettings>()
    private static let pendingChanges = DecodedJSONCache<PendingChanges>()
    private static let fieldLists = DecodedJSONCache<Set<String>>()
    private static let publicFieldLists = DecodedJSONCache<PublicFields>()

    package let key: ProjectKey
    package let project: ProjectRecord
    private(set) var principal: Principal
    /// The role in which the principal acts.
    package private(set) var role: Role?
    package private(set) var participation: Participation?
    package let publicFields: PublicFields
    /// The keys that a form has or once had, and that are not public. For a report's value, ask `isPrivate(field:)`.
    let privateFormFields: Set<String>
    var pending: PendingChanges
    /// The jobs of the user's crews. They are read only for someone who `isLimitedToOwnJobs`.
    var ownJobs: [JobKey] = []
    /// Nil unless the project is public.
    private let letterhead: Letterhead?
    /// Whether any long write is changing the project.
    let isChanging: Bool

    init(row: inout Row, for principal: Principal) throws {
        key = try row["key"]
        project = try ProjectRecord(
            id: row["id"], slug: row["slug"], name: row["name"], description: row["description"],
            isPublic: row["is_public"], timeZone: row["time_zone"], settings: Self.settings.value(of: row["settings"]),
            formVersion: row["form_version"], createdAt: row["created_at"], deletedAt: row["deleted_at"])
        role = principal.ownsEverything ? .owner : try row["role"]
        privateFormFields = try Self.fieldLists.value(of: row["private_fields"])
        publicFields = try Self.publicFieldLists.value(of: row["public_fields"])
        pending = try row["pending", as: String?.self].map { try Self.pendingChanges.value(of: $0) } ?? PendingChanges()
        isChanging = try row["has_long_write", as: Bool.self] || !pending.erasures.isEmpty
        let logoURL = try row["has_logo", as: Bool.self] ? API.logo.path.url(project) : nil
        letterhead = try row["firm", as: String?.self].map { Letterhead(firm: $0, logoURL: logoURL) }
        (self.principal, participation) = (principal, try row["participation"])
    }

    package var user: User? { principal.user }

    /// The project as the API shows it to this principal.
    package var payload: Project {
        var payload = Project(
            id: project.id, slug: project.slug, name: project.name, description: project.description,
            isPublic: project.isPublic, timeZone: project.timeZone, settings: project.settings,
            formVersion: project.formVersion, createdAt: project.createdAt, role: role)
        (payload.participation, payload.deletedAt) = (participation, project.deletedAt)
        (payload.can, payload.audience) = (abilities, project.audienceOfNewReports)
        payload.privateFields = countsAsAuthor ? privateFormFields.sorted() : nil
        (payload.opensAt, payload.closesAt) = (project.opening, project.closing)
        payload.letterhead = letterhead
        payload.isChanging = isChanging && grants(.owner) ? true : nil
        return payload
    }

    /// Bypasses the caller's permissions. Only for side effects, such as withdrawing someone else's task.
    ///
    /// - Parameter user: Whom the history names. Nil for what the server does by itself.
    package func asSystem(onBehalfOf user: User? = nil) -> ProjectAccess {
        var access = self
        (access.principal, access.role, access.participation) = (.system(onBehalfOf: user), .owner, nil)
        return access
    }

    package func require(_ role: Role) throws(Problem) {
        guard !grants(role) else { return }
        guard user != nil else { throw .signInRequired }
        throw Problem.forbidden("That takes the role of \(role) in this project. Ask one of its owners.").because(
            "needs_role")
    }
}
