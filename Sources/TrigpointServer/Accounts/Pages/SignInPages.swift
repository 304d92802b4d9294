import HTML
import TrigpointAPI

extension Routes {
    mutating func addSignInPages(_ features: Features) {
        addScreen(Pages.setUp) { call, form in
            try await features.setUp.check(call.path(.secret))
            return setUpScreen(form, action: call.url(Pages.setUp))
        } onSubmit: { call, form in
            let session = try await features.setUp.createAdmin(
                SetUpRequest(secret: call.path(.secret), account: form.newAccount))
            var notice: Notice?
            if form["samples"] == "true" {
                // The link is used up, so the admin must be signed in whatever becomes of the samples.
                do { try await features.samples.add(as: Caller(actingAs: session.user)) } catch {
                    notice = .samplesFailed
                }
            }
            return call.redirect(to: Pages.home.filled(with: Argument(.notice, notice)), signedInAs: session)
        }

        addScreen(Pages.signIn) { call, form in
            let action = call.url(Pages.signIn, Argument(.next, try call.query(.next)))
            return signInScreen(form, action: action, awaitsSetUp: try await features.setUp.isPending)
        } onSubmit: { call, form in
            let session = try await features.signIns.signIn(
                SignInRequest(login: form["login"], password: form["password"]), as: call.caller)
            return call.redirect(to: pathOnThisSite(try call.query(.next)), signedInAs: session)
        }

        addForm(Pages.signOut) { call, _ in
            if call.caller.user != nil { try await features.signIns.signOut(as: call.caller) }
            return call.redirect(to: Pages.signIn.filled(), signedInAs: nil)
        }

        addScreen(Pages.resetPassword) { call, form in
            let user = try await features.passwords.user(withResetSecret: call.path(.secret))
            return Screen(say("Choose a password"), .card) {
                Tag.h1 { say("Choose a new password") }
                Tag.p("muted") { say("For \(user.name). All sign-ins and tokens of this account will end.") }
                form.post(to: call.url(Pages.resetPassword), button: say("Set password")) {
                    form.password("password", say("New password"), isNew: true)
                }
            }
        } onSubmit: { call, form in
            let session = try await features.passwords.reset(
                PasswordReset(secret: call.path(.secret), password: form["password"]))
            return call.redirect(to: Pages.home.filled(), signedInAs: session)
        }
    }
}

extension Form {
    var newAccount: NewAccount { NewAccount(name: self["name"], email: self["email"], password: self["password"]) }

    @HTMLBuilder var newAccountControls: HTML {
        input(
            "name", say("User name"), help: say("Others see it on your reports."), .autocomplete("username"),
            .required())
        input(
            "email", say("E-mail address"), help: say("Optional. You can sign in with it too."), .type("email"),
            .autocomplete("email"))
        password("password", say("Password"), isNew: true)
    }
}

private func setUpScreen(_ form: Form, action: String) -> Screen {
    Screen("Set up", .card) {
        Tag.h1 { "Welcome to Trigpoint" }
        Tag.p("muted") { "Create the account that will look after this server. This link works once." }
        form.post(to: action, button: "Create admin") {
            form.newAccountControls
            form.checkbox("samples", "Add five sample projects")
            Tag.small { "Three of them are public. One click removes them all again." }
        }
    }
}

private func signInScreen(_ form: Form, action: String, awaitsSetUp: Bool) -> Screen {
    Screen(say("Sign in"), .card) {
        Tag.h1 { say("Sign in") }
        if awaitsSetUp {
            Tag.p("callout") {
                say("This server has no admin yet. Open the set-up link that it printed when it started.")
            }
        }
        form.post(to: action, button: say("Sign in")) {
            form.input(
                "login", say("User name or e-mail address"), .autocomplete("username"), .required(),
                .autofocus(form["login"].isEmpty))
            form.password("password", say("Password"), isNew: false, .autofocus(!form["login"].isEmpty))
        }
        Tag.a(.href(Pages.forgotPassword.filled())) { say("Forgot your password?") }
        Tag.small { say("No account? Ask a project's owner for an invitation.") }
    }
}
