import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension PageRoutes {
    mutating func addAccountPages(_ services: Services) {
        @Sendable func screen(_ context: PageContext, _ form: Form, newToken: Token?) async throws -> Screen {
            try await AccountScreen(
                user: context.caller.signedIn(), tokens: services.tokens.tokens(as: context.caller), newToken: newToken,
                form: form
            ).screen
        }
        let account: ScreenBuilder = { try await screen($0, $1, newToken: nil) }

        addScreen(Pages.account, account)
        addForm(Pages.email, on: account) { context, form in
            _ = try await services.accounts.edit(
                AccountEdit(
                    email: form.values["email"], phone: form.values["phone"], realName: form.values["real_name"]),
                as: context.caller)
            return context.redirect(to: Pages.account, notice: .saved)
        }
        addForm(Pages.password, on: account) { context, form in
            let change = PasswordChange(currentPassword: form["current_password"], newPassword: form["new_password"])
            try await services.passwords.change(change, as: context.caller)
            return context.redirect(to: Pages.account, notice: .passwordChanged)
        }
        addForm(Pages.tokens, on: account) { context, form in
            let token = try await services.tokens.create(TokenRequest(name: form["name"]), as: context.caller)
            return context.show(try await screen(context, Form(), newToken: token))
        }
        addForm(Pages.revokeToken) { context, _ in
            try await services.tokens.revoke(context.path(.token), as: context.caller)
            return context.redirect(to: Pages.account)
        }
    }
}

private struct AccountScreen {
    let user: User
    let tokens: [Token]
    let newToken: Token?
    let form: Form

    var screen: Screen {
        Screen(localized("Account")) {
            pageHeading(user.name, lead: user.isAdmin ? localized("Admin of this server") : nil) {
                Tag.a("button", .href(Pages.profile.filled())) { localized("Profile") }
                actionButton(
                    localized("Sign out"), to: Pages.signOut.filled(),
                    confirm: user.hasPassword == false
                        ? localized("Without a password you cannot sign in again. Sign out anyway?") : nil)
            }
            emailPanel
            passwordPanel
            tokenPanel
            panel(localized("Your data")) {
                Tag.div("actions") {
                    Tag.a("button", .href(API.ownData.path.filled())) { localized("Download it all") }
                    Tag.a("button danger", .href(Pages.deleteAccount.filled())) { localized("Delete account") }
                }
            }
        }
    }

    private var emailPanel: HTML {
        let form = form.ifSent(with: "email").prefilled([
            "email": user.email ?? "", "phone": user.phone ?? "", "real_name": user.realName ?? "",
        ])
        return panel(localized("Contact")) {
            form.post(to: Pages.email.filled(), button: localized("Save contact")) {
                form.input(
                    "real_name", localized("Full name"), help: localized("Only the members of your projects see it."),
                    .autocomplete("name"))
                form.input(
                    "email", localized("E-mail address"),
                    help: localized("You can sign in with it. Admins see it, and people whom you e-mail."),
                    .type("email"))
                form.input(
                    "phone", localized("Phone number"),
                    help: localized("Where a form records it, that project's reviewers see it."),
                    .type("tel"))
            }
        }
    }

    private var passwordPanel: HTML {
        let form = form.ifSent(with: "new_password")
        let isFirst = user.hasPassword == false
        return panel(
            localized("Password"),
            lead: isFirst ? localized("Set one to keep this account, and to use it elsewhere.") : nil
        ) {
            form.post(
                to: Pages.password.filled(), button: isFirst ? localized("Set password") : localized("Change password")
            ) {
                if !isFirst { form.password("current_password", localized("Current password"), isNew: false) }
                form.password("new_password", localized("New password"), isNew: true)
            }
        }
    }

    private var tokenPanel: HTML {
        let form = form.ifSent(with: "name")
        return panel(localized("Tokens"), lead: localized("A token lets a program act as you, until you revoke it.")) {
            if let secret = newToken?.secret {
                copyableSecret(
                    secret, label: localized("Your new token"),
                    advice: localized("Copy it now. It will not be shown again."))
            }
            Tag.ul("rows") {
                for token in tokens {
                    let created = token.createdAt.readableDate
                    let detail =
                        token.lastUsedAt.map { localized("Created \(created), last used \($0.readableDate)") }
                        ?? localized("Created \(created), never used")
                    listRow(token.name, detail: detail) {
                        actionButton(
                            localized("Revoke"), to: Pages.revokeToken.filled(with: Argument(.token, token.id)),
                            style: "danger",
                            confirm: localized("Revoke this token? Programs that use it will stop working."))
                    }
                }
            }
            form.post(to: Pages.tokens.filled(), button: localized("Create token")) {
                form.input("name", localized("What it is for"), .required())
            }
        }
    }
}
