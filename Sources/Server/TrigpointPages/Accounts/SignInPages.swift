import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointOperations
import TrigpointRoutes
import TrigpointServices

extension PageRoutes {
    mutating func addSignInPages(_ services: Services, _ samples: Samples) {
        addScreen(Pages.setUp) { context, form in
            try await services.setUp.check(context.path(.secret))
            return setUpScreen(form, action: context.url(Pages.setUp))
        } onSubmit: { context, form in
            let session = try await services.setUp.createAdmin(
                SetUpRequest(secret: context.path(.secret), account: form.newAccount))
            var notice: Notice?
            if form["samples"] == "true" {
                // The set-up link works only once, so the admin must be signed in even if adding the samples fails.
                do { try await samples.add(as: Caller(actingAs: session.user)) } catch {
                    notice = .samplesFailed
                }
            }
            return context.redirect(to: Pages.home.filled(with: Argument(.notice, notice)), signedInAs: session)
        }

        addScreen(Pages.signIn) { context, form in
            let action = context.url(Pages.signIn, Argument(.next, try context.query(.next)))
            return signInScreen(form, action: action, awaitsSetUp: try await services.setUp.isPending)
        } onSubmit: { context, form in
            let session = try await services.signIns.signIn(
                SignInRequest(login: form["login"], password: form["password"]), as: context.caller)
            return context.redirect(to: safeRedirectPath(try context.query(.next)), signedInAs: session)
        }

        addForm(Pages.signOut) { context, _ in
            if context.caller.user != nil { try await services.signIns.signOut(as: context.caller) }
            return context.redirect(to: Pages.signIn.filled(), signedInAs: nil)
        }

        addScreen(Pages.resetPassword) { context, form in
            let user = try await services.passwords.user(withResetSecret: context.path(.secret))
            return Screen(localized("Choose a password"), .card) {
                Tag.h1 { localized("Choose a new password") }
                Tag.p("muted") { localized("For \(user.name). All sign-ins and tokens of this account will end.") }
                form.post(to: context.url(Pages.resetPassword), button: localized("Set password")) {
                    form.password("password", localized("New password"), isNew: true)
                }
            }
        } onSubmit: { context, form in
            let session = try await services.passwords.reset(
                PasswordReset(secret: context.path(.secret), password: form["password"]))
            return context.redirect(to: Pages.home.filled(), signedInAs: session)
        }
    }
}

extension Form {
    var newAccount: NewAccount {
        NewAccount(name: self["name"], email: self["email"], password: self["password"], realName: self["real_name"])
    }

    @HTMLBuilder var newAccountControls: HTML {
        input(
            "name", localized("User name"), help: localized("Others see it on your reports."),
            .autocomplete("username"),
            .required())
        input(
            "real_name", localized("Full name"), help: localized("Optional. Only the members of your projects see it."),
            .autocomplete("name"))
        input(
            "email", localized("E-mail address"), help: localized("Optional. You can sign in with it too."),
            .type("email"),
            .autocomplete("email"))
        password("password", localized("Password"), isNew: true)
    }
}

private func setUpScreen(_ form: Form, action: String) -> Screen {
    Screen(localized("Set up"), .card) {
        Tag.h1 { localized("Welcome to Trigpoint") }
        Tag.p("muted") { localized("Create the account that will look after this server. This link works once.") }
        form.post(to: action, button: localized("Create admin")) {
            form.newAccountControls
            form.checkbox("samples", localized("Add five sample projects"))
            Tag.small { localized("Three of them are public. One click removes them all again.") }
        }
    }
}

private func signInScreen(_ form: Form, action: String, awaitsSetUp: Bool) -> Screen {
    Screen(localized("Sign in"), .card) {
        Tag.h1 { localized("Sign in") }
        if awaitsSetUp {
            Tag.p("callout") {
                localized("This server has no admin yet. Open the set-up link that it printed when it started.")
            }
        }
        form.post(to: action, button: localized("Sign in")) {
            form.input(
                "login", localized("User name or e-mail address"), .autocomplete("username"), .required(),
                .autofocus(form["login"].isEmpty))
            form.password("password", localized("Password"), isNew: false, .autofocus(!form["login"].isEmpty))
        }
        Tag.a(.href(Pages.forgotPassword.filled())) { localized("Forgot your password?") }
        Tag.small { localized("No account? Ask a project's owner for an invitation.") }
    }
}
