import HTML
import HTTPServer
import TrigpointAPI

extension Pages {
    static let participate: PathTemplate = "\(prefix: project)/join"
}

extension Routes {
    mutating func addJoiningAPI(_ joining: Joining) {
        add(API.checkNickname) { call in
            try await joining.check(nickname: call.query(.nickname) ?? "", for: call.slug, as: call.caller)
        }
        add(API.participate) { call, request in try await joining.join(call.slug, request, as: call.caller) }
    }

    mutating func addJoiningPage(_ features: Features) {
        addScreen(Pages.participate) { call, form in
            try await joinScreen(
                features.projects.project(call.slug, as: call.caller), form, user: call.caller.user,
                next: call.query(.next))
        } onSubmit: { call, form in
            // A new account would replace the sign-in, which may be all that a guest has.
            let request = ParticipationRequest(nickname: call.caller.user == nil ? form["nickname"] : nil)
            let joined = try await features.joining.join(call.slug, request, as: call.caller)
            let url = pathOnThisSite(try call.query(.next) ?? joined.project.frontPage)
            return joined.session.map { call.redirect(to: url, signedInAs: $0) } ?? .redirect(to: url)
        }
    }
}

private func joinScreen(_ project: Project, _ form: Form, user: User?, next: String?) -> Screen {
    let action = Pages.participate.url(project, Argument(.next, next))
    return Screen(say("Join \(project.name)"), .card, in: (project, .gallery)) {
        Tag.h1 { say("Join \(project.name)") }
        if let user {
            form.post(to: action, button: say("Join as \(user.name)")) {}
        } else {
            form.post(to: action, button: say("Join")) {
                form.input(
                    "nickname", say("Nickname"),
                    help: say("Letters and digits. You can add a password later, to keep the account."),
                    .required(), .autocomplete("off"), .data("checks", API.checkNickname.path.url(project)))
            }
            Tag.small {
                say("Have an account already? ")
                Tag.a(.href(Pages.signIn.filled(with: Argument(.next, next ?? project.frontPage)))) { say("Sign in") }
            }
        }
    }
}
