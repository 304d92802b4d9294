/// The result of importing a project archive from another server.
public struct RestoredProject: Codable, Hashable, Sendable {
    public var project: Project
    public var reports: Int
    /// The user names of the members whose accounts the import created. Each needs a link to set a password.
    public var newcomers: [String]

    package init(project: Project, reports: Int, newcomers: [String]) {
        (self.project, self.reports, self.newcomers) = (project, reports, newcomers)
    }
}
