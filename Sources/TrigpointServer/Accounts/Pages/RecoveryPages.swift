import HTML
import TrigpointAPI

extension Pages {
    static let forgotPassword: PathTemplate = "/forgot-password"
}

extension Routes {
    mutating func addRecoveryPages(_ recovery: PasswordRecovery) {
        addScreen(Pages.forgotPassword) { _, form in
            recoveryScreen(say("Forgot your password?")) {
                if recovery.isAvailable {
                    Tag.p("muted") { say("You will get a mail with a link to choose a new one.") }
                    form.post(to: Pages.forgotPassword.filled(), button: say("Send me a link")) {
                        form.input(
                            "login", say("User name or e-mail address"), .autocomplete("username"), .required(),
                            .autofocus()
                        )
                    }
                } else {
                    Tag.p { Problem.recoveryUnavailable.translated.detail }
                }
            }
        } onSubmit: { call, form in
            try await recovery.request(ResetRequest(login: form["login"]), as: call.caller)
            let screen = recoveryScreen(say("Look in your mail")) {
                Tag.p { say("If there is such an account, and it has an e-mail address, a link is on its way.") }
                Tag.p("muted") { say("It works once, within a day. If none comes, an admin can give you one.") }
            }
            return call.show(screen)
        }
    }
}

private func recoveryScreen(_ title: String, @HTMLBuilder content: () -> HTML) -> Screen {
    Screen(title, .card) {
        Tag.h1 { title }
        content()
        Tag.a(.href(Pages.signIn.filled())) { say("Back to signing in") }
    }
}
