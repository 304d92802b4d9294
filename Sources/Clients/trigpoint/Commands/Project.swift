import CommandLineSupport
import TrigpointKit

extension Command {
    static let project = Command(
        "project", "Creates, lists, deletes and restores projects.",
        example: "trigpoint project create demo --preset litter",
        subcommands: [createProject, listProjects, deleteProject, restoreProject])

    private static let createProject = Command(
        "create", "Creates a project that you own.", operands: .one("SLUG"),
        options: [.preset, .name, .timeZone, .public, .private, .server, .token],
        example: "trigpoint project create demo --preset inspection --time-zone Europe/Amsterdam"
    ) { invocation in
        let (isPublic, isPrivate) = (invocation.isSet(.public), invocation.isSet(.private))
        guard !(isPublic && isPrivate) else { throw invocation.usageError("give --public or --private, not both") }
        let draft = ProjectDraft(
            slug: invocation.operand, name: invocation[.name], preset: invocation[.preset] ?? "",
            isPublic: isPublic || isPrivate ? isPublic : nil, timeZone: invocation[.timeZone])
        let project = try await invocation.client().call(API.createProject, body: draft)
        Terminal.result("Created the \(project.visibility) project \(project.slug).".printable)
    }

    private static let deleteProject = Command(
        "delete", "Hides a project that you own from everyone. After 30 days it is erased.", operands: .one("SLUG"),
        options: [.server, .token], example: "trigpoint project delete demo"
    ) { invocation in
        try await invocation.client().call(API.deleteProject, Argument(.project, invocation.operand))
        Terminal.result("Deleted \(invocation.operand).".printable)
        Terminal.note("For 30 days, “trigpoint project restore \(invocation.operand)” brings it back.".printable)
    }

    private static let restoreProject = Command(
        "restore", "Brings back a project that was deleted in the last 30 days.", operands: .one("SLUG"),
        options: [.server, .token], example: "trigpoint project restore demo"
    ) { invocation in
        let project = try await invocation.client().call(API.restoreProject, Argument(.project, invocation.operand))
        Terminal.result("Restored the \(project.visibility) project \(project.slug).".printable)
    }

    private static let listProjects = Command(
        "list", "Lists the projects that you can see.", options: [.json, .server, .token],
        example: "trigpoint project list"
    ) { invocation in
        let projects: [Project] = try await invocation.client().projects().reduce(into: []) { $0.append($1) }
        if invocation.isSet(.json) {
            for project in projects { Terminal.result(json: project) }
        } else if projects.isEmpty {
            Terminal.note("There are no projects yet. Make one with “trigpoint project create”.")
        } else {
            Terminal.result(table: projects.map { [$0.slug, $0.visibility, $0.role?.description ?? "-", $0.name] })
        }
    }
}

extension Project {
    fileprivate var visibility: String { isPublic ? "public" : "private" }
}

extension Option {
    fileprivate static let preset = Option(
        "preset", value: "PRESET", "Its starting settings: site, inspection, litter, nearby or campaign.", .required)
    fileprivate static let name = Option("name", value: "TEXT", "What pages call it, if not by its slug.")
    fileprivate static let timeZone = Option(
        "time-zone", value: "ZONE", "The IANA zone of photos that do not tell their own, if not UTC.")
    fileprivate static let `public` = Option("public", "Let anyone see its reports, whatever the preset.")
    fileprivate static let `private` = Option("private", "Let only members see it, whatever the preset.")
}
