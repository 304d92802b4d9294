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
        Screen("Account") {
            pageHeading(user.name, lead: user.isAdmin ? "Admin of this server" : nil) {
                Tag.a("button", .href(Pages.profile.filled())) { "Profile" }
                actionButton(
                    "Sign out", to: Pages.signOut.filled(),
                    confirm: user.hasPassword == false
                        ? "Without a password you cannot sign in again. Sign out anyway?" : nil)
            }
            emailPanel
            passwordPanel
            tokenPanel
            panel("Your data") {
                Tag.div("actions") {
                    Tag.a("button", .href(API.ownData.path.filled())) { "Download it all" }
                    Tag.a("button danger", .href(Pages.deleteAccount.filled())) { "Delete account" }
                }
            }
        }
    }

    private var emailPanel: HTML {
        let form = form.ifSent(with: "email").prefilled([
            "email": user.email ?? "", "phone": user.phone ?? "", "real_name": user.realName ?? "",
        ])
        return panel("Contact") {
            form.post(to: Pages.email.filled(), button: "Save contact") {
                form.input(
                    "real_name", "Full name", help: "Only the members of your projects see it.", .autocomplete("name"))
                form.input(
                    "email", "E-mail address",
                    help: "You can sign in with it. Admins see it, and people whom you e-mail.",
                    .type("email"))
                form.input(
                    "phone", "Phone number", help: "Where a form records it, that project's reviewers see it.",
                    .type("tel"))
            }
        }
    }

    private var passwordPanel: HTML {
        let form = form.ifSent(with: "new_password")
        let isFirst = user.hasPassword == false
        return panel("Password", lead: isFirst ? "Set one to keep this account, and to use it elsewhere." : nil) {
            form.post(to: Pages.password.filled(), button: isFirst ? "Set password" : "Change password") {
                if !isFirst { form.password("current_password", "Current password", isNew: false) }
                form.password("new_password", "New password", isNew: true)
            }
        }
    }

    private var tokenPanel: HTML {
        let form = form.ifSent(with: "name")
        return panel("Tokens", lead: "A token lets a program act as you, until you revoke it.") {
            if let secret = newToken?.secret {
                copyableSecret(secret, label: "Your new token", advice: "Copy it now. It will not be shown again.")
            }
            Tag.ul("rows") {
                for token in tokens {
                    let use = token.lastUsedAt.map { "last used \($0.readableDate)" } ?? "never used"
                    listRow(token.name, detail: "Created \(token.createdAt.readableDate), \(use)") {
                        actionButton(
                            "Revoke", to: Pages.revokeToken.filled(with: Argument(.token, token.id)), style: "danger",
                            confirm: "Revoke this token? Programs that use it will stop working.")
                    }
                }
            }
            form.post(to: Pages.tokens.filled(), button: "Create token") {
                form.input("name", "What it is for", .required())
            }
        }
    }
}
