import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    package static let participate: PathTemplate = "\(prefix: project)/join"
}

extension PageRoutes {

    mutating func addJoiningPage(_ services: Services) {
        addScreen(Pages.participate) { context, form in
            try await joinScreen(
                services.projects.project(context.slug, as: context.caller), form, user: context.caller.user,
                next: context.query(.next))
        } onSubmit: { context, form in
            // A new account would replace the current session, which may be a guest's only way to sign in.
            var request = ParticipationRequest(nickname: context.caller.user == nil ? form["nickname"] : nil)
            request.terms = try form.optional("terms")
            let project = try await services.projects.project(context.slug, as: context.caller)
            guard request.terms != nil || project.settings.termsVersion == nil else { throw Problem.termsNotAccepted }
            let joined = try await services.joining.join(context.slug, request, as: context.caller)
            let url = safeRedirectPath(try context.query(.next) ?? joined.project.frontPage)
            return joined.session.map { context.redirect(to: url, signedInAs: $0) } ?? .redirect(to: url)
        }
    }
}

private func joinScreen(_ project: Project, _ form: Form, user: User?, next: String?) -> Screen {
    let action = Pages.participate.url(project, Argument(.next, next))
    return Screen(localized("Join \(project.name)"), .card, in: (project, .gallery)) {
        Tag.h1 { localized("Join \(project.name)") }
        if let user {
            form.post(to: action, button: localized("Join as \(user.name)")) { form.termsControl(for: project) }
        } else {
            form.post(to: action, button: localized("Join")) {
                form.input(
                    "nickname", localized("Nickname"),
                    help: localized("Letters and digits. You can add a password later, to keep the account."),
                    .required(), .autocomplete("off"), .data("checks", API.checkNickname.path.url(project)))
                form.termsControl(for: project)
            }
            Tag.small {
                localized("Have an account already? ")
                Tag.a(.href(Pages.signIn.filled(with: Argument(.next, next ?? project.frontPage)))) {
                    localized("Sign in")
                }
            }
        }
    }
}
