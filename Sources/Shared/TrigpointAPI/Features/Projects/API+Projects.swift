extension API {
    static let projectPath: PathTemplate = "\(prefix: root)/projects/\(.project)"

    public static let presets = Endpoint<NoBody, Page<Preset>>(
        "listPresets", .get, "\(prefix: root)/presets", "The starting points for a new project.")
    public static let projects = Endpoint<NoBody, Page<Project>>(
        "listProjects", .get, "\(prefix: root)/projects", query: paging, "The projects that you can see, by slug.")
    public static let createProject = Endpoint<ProjectDraft, Project>(
        "createProject", .post, "\(prefix: root)/projects", statuses: [201], "Creates a project that you own.")
    public static let project = Endpoint<NoBody, Project>("getProject", .get, projectPath, "One project.")
    public static let editProject = Endpoint<ProjectEdit, Project>(
        "editProject", .patch, projectPath, "Changes the values that are given. For owners.")
    public static let deleteProject = Endpoint<NoBody, NoBody>(
        "deleteProject", .delete, projectPath, "Hides a project from everyone, and erases it after 30 days. For owners."
    )
    public static let deletedProjects = Endpoint<NoBody, Page<Project>>(
        "listDeletedProjects", .get, "\(prefix: root)/deleted-projects", query: paging,
        "The deleted projects that you can restore, by slug.")
    public static let restoreProject = Endpoint<NoBody, Project>(
        "restoreProject", .post, "\(prefix: projectPath)/restore", "Brings a deleted project back. For its owners.")

    public static let members = Endpoint<NoBody, Page<Member>>(
        "listMembers", .get, "\(prefix: projectPath)/members", query: paging, "The members, by name. For members.")
    public static let setMember = Endpoint<MemberEdit, Member>(
        "setMember", .put, "\(prefix: projectPath)/members/\(.user)", "Adds a member or changes a role. For owners.")
    public static let importMembers = Endpoint<FileBytes, ImportOutcome>(
        "importMembers", .post, "\(prefix: projectPath)/member-import", query: tableOptions,
        "Adds, invites or changes the people in a CSV or .xlsx file: all, or none. For owners.")
    public static let removeMember = Endpoint<NoBody, NoBody>(
        "removeMember", .delete, "\(prefix: projectPath)/members/\(.user)",
        "Removes a member, whose reports stay. For owners, and for members who leave.")
}

extension Parameter<String> {
    public static let project = Self("slug", "The project's short name.")
}
