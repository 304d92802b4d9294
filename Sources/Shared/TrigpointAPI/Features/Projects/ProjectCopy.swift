/// A new project with the forms, settings and letterhead of another.
public struct ProjectCopy: Codable, Hashable, Sendable {
    public var slug: String
    /// Defaults to the slug.
    public var name: String?

    public init(slug: String, name: String? = nil) {
        self.slug = slug
        self.name = name
    }
}

extension API {
    public static let copyProject = Endpoint<ProjectCopy, Project>(
        "copyProject", .post, "\(prefix: projectPath)/copies", statuses: [201],
        "Makes a project with this one's forms, settings, alerts and letterhead, and none of its reports or members. For owners."
    )
}
