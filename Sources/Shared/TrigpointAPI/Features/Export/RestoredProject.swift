/// A project that has come from another server.
public struct RestoredProject: Codable, Hashable, Sendable {
    public var project: Project
    public var reports: Int
    /// The names here of its members who are new to this server. Each needs a link to set a password.
    public var newcomers: [String]

    package init(project: Project, reports: Int, newcomers: [String]) {
        (self.project, self.reports, self.newcomers) = (project, reports, newcomers)
    }
}
