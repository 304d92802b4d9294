import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Pages {
    package static let forgotPassword: PathTemplate = "/forgot-password"
}

extension PageRoutes {
    mutating func addRecoveryPages(_ recovery: PasswordRecovery) {
        addScreen(Pages.forgotPassword) { _, form in
            recoveryScreen(localized("Forgot your password?")) {
                if recovery.isAvailable {
                    Tag.p("muted") { localized("You will get a mail with a link to choose a new one.") }
                    form.post(to: Pages.forgotPassword.filled(), button: localized("Send me a link")) {
                        form.input(
                            "login", localized("User name or e-mail address"), .autocomplete("username"), .required(),
                            .autofocus()
                        )
                    }
                } else {
                    Tag.p { Problem.recoveryUnavailable.translated.detail }
                }
            }
        } onSubmit: { context, form in
            try await recovery.request(ResetRequest(login: form["login"]), as: context.caller)
            let screen = recoveryScreen(localized("Look in your mail")) {
                Tag.p { localized("If there is such an account, and it has an e-mail address, a link is on its way.") }
                Tag.p("muted") { localized("It works once, within a day. If none comes, an admin can give you one.") }
            }
            return context.show(screen)
        }
    }
}

private func recoveryScreen(_ title: String, @HTMLBuilder content: () -> HTML) -> Screen {
    Screen(title, .card) {
        Tag.h1 { title }
        content()
        Tag.a(.href(Pages.signIn.filled())) { localized("Back to signing in") }
    }
}
