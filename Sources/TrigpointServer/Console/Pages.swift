import TrigpointAPI

/// The addresses of pages and forms. Those that only one feature links to can be in its own folder.
enum Pages {
    static let home: PathTemplate = "/"
    static let asset: PathTemplate = "/assets/\(.asset)"

    static let fieldApp: PathTemplate = "/app"
    static let fieldAppFile: PathTemplate = "/app/\(.asset)"

    static let setUp: PathTemplate = "/set-up/\(.secret)"
    static let signIn: PathTemplate = "/sign-in"
    static let signOut: PathTemplate = "/sign-out"
    static let resetPassword: PathTemplate = "/reset/\(.secret)"
    static let join: PathTemplate = "/join/\(.secret)"
    static let trust: PathTemplate = "/trust"
    static let authority: PathTemplate = "/trust/trigpoint.crt"

    static let account: PathTemplate = "/account"
    static let email: PathTemplate = "/account/email"
    static let password: PathTemplate = "/account/password"
    static let tokens: PathTemplate = "/account/tokens"
    static let revokeToken: PathTemplate = "/account/tokens/\(.token)/revoke"
    static let users: PathTemplate = "/users"
    static let user: PathTemplate = "/users/\(.user)"
    static let resetLink: PathTemplate = "/users/\(.user)/reset-link"

    static let orbits: PathTemplate = "/sky-map"

    static let newProject: PathTemplate = "/new-project"
    static let project: PathTemplate = "/projects/\(.project)"
    static let grid: PathTemplate = "\(prefix: project)/grid"
    static let settings: PathTemplate = "\(prefix: project)/settings"
    static let forms: PathTemplate = "\(prefix: project)/forms"
    static let webhooks: PathTemplate = "\(prefix: project)/webhooks"
    static let workList: PathTemplate = "\(prefix: project)/review"
    static let mail: PathTemplate = "\(prefix: project)/mail"
    static let history: PathTemplate = "\(prefix: project)/history"
    static let bin: PathTemplate = "\(prefix: project)/bin"
    static let devices: PathTemplate = "\(prefix: project)/devices"
    static let revokeDevice: PathTemplate = "\(prefix: devices)/\(.device)/revoke"
    static let members: PathTemplate = "\(prefix: project)/members"
    static let removeMember: PathTemplate = "\(prefix: members)/\(.user)/remove"
    static let phones: PathTemplate = "\(prefix: project)/phones"
    static let invitations: PathTemplate = "\(prefix: project)/invitations"
    static let revokeInvitation: PathTemplate = "\(prefix: invitations)/\(.invitation)/revoke"

    static let tasks: PathTemplate = "\(prefix: project)/tasks"
    static let task: PathTemplate = "\(prefix: tasks)/\(.task)"
    static let newTask: PathTemplate = "\(prefix: project)/new-task"
    static let areas: PathTemplate = "\(prefix: project)/areas"
    static let area: PathTemplate = "\(prefix: areas)/\(.area)"
    static let paths: PathTemplate = "\(prefix: project)/paths"
    static let path: PathTemplate = "\(prefix: paths)/\(.path)"

    static let report: PathTemplate = "\(prefix: project)/reports/\(.report)"
    static let editReport: PathTemplate = "\(prefix: report)/edit"
    static let deleteReport: PathTemplate = "\(prefix: report)/delete"
    static let restoreReport: PathTemplate = "\(prefix: report)/restore"
}

extension Parameter<String> {
    static let secret = Self("secret", "The secret of a link. It is kept out of the log.")
    static let asset = Self("asset", "The name of a bundled file.")
    static let assetVersion = Self("v", "The start of a bundled file's hash.")
    static let next = Self("next", "The page to return to after signing in.")
}

extension PathTemplate {
    func url(_ project: Project, _ arguments: Argument...) -> String {
        filled(with: [Argument(.project, project.slug)] + arguments)
    }
}
