import HTML
import TrigpointAPI

extension Routes {
    mutating func addUserPages(_ features: Features) {
        addScreen(Pages.users) { call, _ in usersScreen(try await features.accounts.users(call.page, as: call.caller)) }

        addForm(Pages.resetLink) { call, _ in
            let name = try call.path(.user)
            let link = try await features.passwords.createResetLink(forUser: name, as: call.caller)
            let screen = Screen("Reset link", .card) {
                Tag.h1 { "Reset link for \(name)" }
                revealed(
                    link.url, label: "Pass this on privately",
                    advice: "It works once, within a day, and will not be shown again.")
                Tag.div("actions") { Tag.a("button", .href(Pages.users.filled())) { "Back to users" } }
            }
            return call.show(screen)
        }
    }
}

private func usersScreen(_ users: Page<User>) -> Screen {
    Screen("Users") {
        adminNavigation(current: Pages.users)
        pageHeading("Users", lead: "People get an account through an invitation to a project, on its Members page.")
        Tag.ul("panel rows") {
            for user in users.items {
                listRow(user.name, detail: user.email) {
                    avatar(user.name)
                } actions: {
                    if user.isAdmin { badge("Admin") }
                    actionButton("Make reset link", to: Pages.resetLink.filled(with: Argument(.user, user.name)))
                }
            }
        }
        nextPageLink(Pages.users, cursor: users.nextCursor)
    }
}
