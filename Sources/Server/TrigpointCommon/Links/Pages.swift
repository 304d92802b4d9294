import TrigpointAPI

/// The URL paths of pages and forms. Paths that only other pages link to are declared beside their page.
package enum Pages {
    package static let home: PathTemplate = "/"
    package static let asset: PathTemplate = "/assets/\(.asset)"

    package static let fieldApp: PathTemplate = "/app"
    package static let fieldAppFile: PathTemplate = "/app/\(.asset)"

    package static let setUp: PathTemplate = "/set-up/\(.secret)"
    package static let signIn: PathTemplate = "/sign-in"
    package static let signOut: PathTemplate = "/sign-out"
    package static let resetPassword: PathTemplate = "/reset/\(.secret)"
    package static let join: PathTemplate = "/join/\(.secret)"
    package static let trust: PathTemplate = "/trust"
    package static let caCertificate: PathTemplate = "/trust/trigpoint.crt"

    package static let account: PathTemplate = "/account"
    package static let email: PathTemplate = "/account/email"
    package static let password: PathTemplate = "/account/password"
    package static let tokens: PathTemplate = "/account/tokens"
    package static let revokeToken: PathTemplate = "/account/tokens/\(.token)/revoke"
    package static let users: PathTemplate = "/users"
    package static let user: PathTemplate = "/users/\(.user)"
    package static let resetLink: PathTemplate = "/users/\(.user)/reset-link"

    package static let orbits: PathTemplate = "/sky-map"

    package static let newProject: PathTemplate = "/new-project"
    package static let project: PathTemplate = "/projects/\(.project)"
    package static let grid: PathTemplate = "\(prefix: project)/grid"
    package static let timeline: PathTemplate = "\(prefix: project)/timeline"
    package static let settings: PathTemplate = "\(prefix: project)/settings"
    package static let forms: PathTemplate = "\(prefix: project)/forms"
    package static let webhooks: PathTemplate = "\(prefix: project)/webhooks"
    package static let workList: PathTemplate = "\(prefix: project)/review"
    package static let mail: PathTemplate = "\(prefix: project)/mail"
    package static let history: PathTemplate = "\(prefix: project)/history"
    package static let bin: PathTemplate = "\(prefix: project)/bin"
    package static let devices: PathTemplate = "\(prefix: project)/devices"
    package static let revokeDevice: PathTemplate = "\(prefix: devices)/\(.device)/revoke"
    package static let members: PathTemplate = "\(prefix: project)/members"
    package static let removeMember: PathTemplate = "\(prefix: members)/\(.user)/remove"
    package static let phones: PathTemplate = "\(prefix: project)/phones"
    package static let invitations: PathTemplate = "\(prefix: project)/invitations"
    package static let revokeInvitation: PathTemplate = "\(prefix: invitations)/\(.invitation)/revoke"

    package static let jobs: PathTemplate = "\(prefix: project)/jobs"
    package static let job: PathTemplate = "\(prefix: jobs)/\(.siteJob)"
    package static let digest: PathTemplate = "\(prefix: project)/digest"
    package static let clientGallery: PathTemplate = "/gallery/\(.secret)"
    package static let clientComparisons: PathTemplate = "\(prefix: clientGallery)/before-and-after"
    package static let clientReport: PathTemplate = "\(prefix: clientGallery)/reports/\(.report)"
    package static let tasks: PathTemplate = "\(prefix: project)/tasks"
    package static let task: PathTemplate = "\(prefix: tasks)/\(.task)"
    package static let newTask: PathTemplate = "\(prefix: project)/new-task"
    package static let areas: PathTemplate = "\(prefix: project)/areas"
    package static let area: PathTemplate = "\(prefix: areas)/\(.area)"
    package static let paths: PathTemplate = "\(prefix: project)/paths"
    package static let path: PathTemplate = "\(prefix: paths)/\(.path)"

    package static let report: PathTemplate = "\(prefix: project)/reports/\(.report)"
    package static let editReport: PathTemplate = "\(prefix: report)/edit"
    package static let deleteReport: PathTemplate = "\(prefix: report)/delete"
    package static let restoreReport: PathTemplate = "\(prefix: report)/restore"

    package static let inbox: PathTemplate = "/inbox"
    package static let confirmMail: PathTemplate = "/confirm/\(.secret)"
    package static let share: PathTemplate = "/shared/\(.secret)"
    package static let sharedOriginal: PathTemplate = "\(prefix: share)/photos/\(.photo)/original"
    package static let sharedPreview: PathTemplate = "\(prefix: share)/photos/\(.photo)/preview"
    package static let sharedThumbnail: PathTemplate = "\(prefix: share)/photos/\(.photo)/thumbnail"
    package static let sharedVoiceNote: PathTemplate = "\(prefix: share)/reports/\(.report)/voice-note"
    package static let moderation: PathTemplate = "\(prefix: project)/moderation"
    package static let feedback: PathTemplate = "\(prefix: moderation)/feedback"
    package static let apiReference: PathTemplate = "/api"
    package static let gallery: PathTemplate = "\(prefix: project)/gallery"
    package static let results: PathTemplate = "\(prefix: project)/results"
    package static let follow: PathTemplate = "/follow/\(.secret)"
    package static let confirmFollowing: PathTemplate = "/confirm-updates/\(.secret)"
    package static let unsubscribe: PathTemplate = "/unsubscribe/\(.secret)"
    package static let atom: PathTemplate = "\(prefix: project)/feed.atom"
    package static let metrics: PathTemplate = "/metrics"
    package static let egnss4all: PathTemplate = "/native/\(.secret)"
}

extension Parameter<String> {
    package static let secret = Self("secret", "The secret of a link. It is kept out of the log.")
    package static let asset = Self("asset", "The name of a bundled file.")
    package static let assetVersion = Self("v", "The start of a bundled file's hash.")
    package static let next = Self("next", "The page to return to after signing in.")
}

extension PathTemplate {
    package func url(_ project: some ProjectDetails, _ arguments: Argument...) -> String {
        filled(with: [Argument(.project, project.slug)] + arguments)
    }
}

extension ProjectDetails {
    package var frontPage: String {
        (has(.feed) ? Pages.gallery : has(.jobs) && !isPublic ? Pages.jobs : Pages.project).url(self)
    }

}
