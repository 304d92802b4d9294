import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension PageRoutes {
    mutating func addUserPages(_ services: Services) {
        addPage(.get, Pages.users) { context in
            if let name = try context.query(.user) {
                return .redirect(to: Pages.user.filled(with: Argument(.user, name)))
            }
            return context.show(usersScreen(try await services.accounts.users(context.page, as: context.caller)))
        }

        addScreen(Pages.user) { context, form in
            userScreen(try await services.accounts.user(context.path(.user), as: context.caller), form)
        } onSubmit: { context, form in
            let edit = UserEdit(isDeactivated: try form.optional("is_deactivated"), realName: form.values["real_name"])
            _ = try await services.accounts.edit(user: context.path(.user), edit, as: context.caller)
            return context.redirect(to: Pages.user, notice: .saved)
        }

        addForm(Pages.resetLink) { context, _ in
            let name = try context.path(.user)
            let link = try await services.passwords.createResetLink(forUser: name, as: context.caller)
            let screen = Screen(localized("Reset link"), .card) {
                Tag.h1 { localized("Reset link for \(name)") }
                copyableSecret(
                    link.url, label: localized("Pass this on privately"),
                    advice: localized("It works once, within a day, and will not be shown again."))
                Tag.div("actions") { Tag.a("button", .href(Pages.users.filled())) { localized("Back to users") } }
            }
            return context.show(screen)
        }
    }
}

private func usersScreen(_ users: Page<User>) -> Screen {
    Screen(localized("Users")) {
        adminNavigation(current: Pages.users)
        pageHeading(
            localized("Users"),
            lead: localized("People get an account through an invitation to a project, on its Members page."))
        Tag.form("inline", .method("get"), .action(Pages.users.filled()), .role("search")) {
            Tag.input(
                .name(Parameter.user.name), .aria("label", localized("User name")),
                .placeholder(localized("Exact user name")), .required())
            Tag.button("button") { localized("Find") }
        }
        Tag.ul("panel rows") {
            for user in users.items {
                listRow(user.name, detail: user.email) {
                    avatar(user.name)
                } actions: {
                    if user.isAdmin { badge(localized("Admin")) }
                    if user.isDeactivated == true { badge(localized("Deactivated")) }
                    actionButton(
                        localized("Make reset link"), to: Pages.resetLink.filled(with: Argument(.user, user.name)))
                    Tag.a(
                        "button", .href(Pages.user.filled(with: Argument(.user, user.name))),
                        .aria("label", localized("Manage \(user.name)"))
                    ) { localized("Manage") }
                }
            }
        }
        nextPageLink(Pages.users, cursor: users.nextCursor)
    }
}

private func userScreen(_ user: User, _ sent: Form) -> Screen {
    let (name, isActive) = (Argument(.user, user.name), user.isDeactivated != true)
    let form = Form(values: ["is_deactivated": String(isActive)], problem: sent.ifSent(with: "is_deactivated").problem)
    let naming = sent.ifSent(with: "real_name").prefilled(["real_name": user.realName ?? ""])
    let facts = [
        user.isAdmin ? localized("Admin") : nil, user.email,
        localized("Account made on \(user.createdAt.readableDate)"),
    ]
    return Screen(user.name) {
        adminNavigation(current: Pages.users)
        pageHeading(user.name, lead: facts.compactMap(\.self).joined(separator: " · "))
        if user.isDeleted == true {
            Tag.p("callout") {
                localized("This account has been deleted. Its name is still on records that projects keep.")
            }
        } else {
            Tag.div("panel") {
                naming.post(to: Pages.user.filled(with: name), button: localized("Save name"), style: "") {
                    naming.input(
                        "real_name", localized("Full name"),
                        help: localized("Only the members of their projects see it."))
                }
            }
            panel(
                isActive ? localized("Active") : localized("Deactivated"),
                lead: isActive
                    ? localized(
                        "Deactivating stops every sign-in, token and phone of this person at once, and pauses the gallery links that they made. Their roles and reports stay."
                    )
                    : localized(
                        "This person cannot sign in, and their tokens and phones do not work. Reactivating undoes that."
                    )
            ) {
                form.post(
                    to: Pages.user.filled(with: name),
                    button: isActive ? localized("Deactivate") : localized("Reactivate"), style: ""
                ) {
                    form.hidden("is_deactivated")
                }
            }
        }
        panel(
            localized("Their data"),
            lead: localized("The ZIP holds the account and all that this person has sent, with the photos.")
        ) {
            Tag.div("actions") {
                Tag.a("button", .href(API.userData.path.filled(with: name))) { localized("Download") }
                Tag.a("button danger", .href(Pages.eraseUser.filled(with: name))) { localized("Erase…") }
            }
        }
    }
}
