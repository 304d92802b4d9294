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

    public static let members = Endpoint<NoBody, Page<Member>>(
        "listMembers", .get, "\(prefix: projectPath)/members", query: paging, "The members, by name. For members.")
    public static let setMember = Endpoint<MemberEdit, Member>(
        "setMember", .put, "\(prefix: projectPath)/members/\(.user)", "Adds a member or changes a role. For owners.")
    public static let removeMember = Endpoint<NoBody, NoBody>(
        "removeMember", .delete, "\(prefix: projectPath)/members/\(.user)",
        "Removes a member, whose reports stay. For owners, and for members who leave.")

    public static let invitations = Endpoint<NoBody, Page<Invitation>>(
        "listInvitations", .get, "\(prefix: projectPath)/invitations", "The open invitations. For owners.")
    public static let createInvitation = Endpoint<InvitationRequest, Invitation>(
        "createInvitation", .post, "\(prefix: projectPath)/invitations", statuses: [201],
        "Makes an invitation link. Only this reply holds the link. For owners.")
    public static let revokeInvitation = Endpoint<NoBody, NoBody>(
        "revokeInvitation", .delete, "\(prefix: projectPath)/invitations/\(.invitation)",
        "Withdraws an invitation. For owners.")
    public static let join = Endpoint<JoinRequest, Joined>(
        "join", .post, "\(prefix: root)/join",
        "Accepts an invitation, as the signed-in user or with a new account.")

    public static let events = Endpoint<NoBody, Page<Event>>(
        "listEvents", .get, "\(prefix: projectPath)/events", query: [Parameter.aboutReport] + paging,
        "The history, newest first. For reviewers; any member may read one report's.")
}
