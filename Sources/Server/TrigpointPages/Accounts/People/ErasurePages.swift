import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let deleteAccount: PathTemplate = "\(prefix: account)/delete"
    static let eraseUser: PathTemplate = "\(prefix: user)/erase"
    static let eraseContributions: PathTemplate = "\(prefix: project)/erase-person"
}

extension PageRoutes {
    mutating func addErasurePages(_ services: Services) {
        let (accounts, contributions) = (services.accountErasure, services.contributionErasure)

        addScreen(Pages.deleteAccount) { context, form in
            try await ownDeletionScreen(
                context.caller.signedIn(), keeping: accounts.keptRecords(as: context.caller), form)
        } onSubmit: { context, form in
            try await accounts.deleteOwn(AccountDeletion(password: form["password"]), as: context.caller)
            return context.redirect(to: Pages.home.filled(), signedInAs: nil)
        }

        addScreen(Pages.eraseUser) { context, form in
            let user = try await services.accounts.user(context.path(.user), as: context.caller)
            return userErasureScreen(user, keeping: try await accounts.keptRecords(of: user, as: context.caller), form)
        } onSubmit: { context, form in
            let request = UserErasure(includingRecords: try form.optional("including_records"))
            _ = try await accounts.erase(user: context.path(.user), request, as: context.caller)
            return try await context.redirectToProgress(of: .eraseAccount, in: services.longWrites)
                ?? context.redirect(to: Pages.users, notice: .erased)
        }

        addScreen(Pages.eraseContributions) { context, form in
            let name = try context.query(.user) ?? form["user"]
            return contributionScreen(
                try await contributions.preview(of: name, in: context.slug, as: context.caller), form)
        } onSubmit: { context, form in
            _ = try await contributions.erase(sentBy: form["user"], to: context.slug, as: context.caller)
            return try await context.redirectToProgress(of: .eraseContributions, in: services.longWrites)
                ?? context.redirect(to: Pages.history, notice: .erased)
        }
    }
}

extension Person {
    func erasureLink(in project: Project) -> HTML {
        Tag.small {
            Tag.a(.href(Pages.eraseContributions.url(project, Argument(.user, id.description)))) {
                localized("Erase all that \(name) sent…")
            }
        }
    }
}

/// Renders the panel on the members page that starts erasing one person's contributions.
func contributionErasurePanel(in project: Project) -> HTML {
    panel(
        localized("Erase all that one person sent"),
        lead: localized(
            "Also for a former member or an anonymous reporter. You see what would go before anything is erased.")
    ) {
        Tag.form("form", .method("get"), .action(Pages.eraseContributions.url(project))) {
            Form(idSuffix: "-erased").input(
                Parameter.user.name, localized("Name on their reports"), .required(), .autocomplete("off"))
            Tag.div("actions") { Tag.button("button") { localized("Continue") } }
        }
    }
}

private func keptList(_ records: KeptRecords) -> HTML {
    Tag.ul("rows") {
        for project in records.kept {
            let detail =
                project.reports == 0 ? localized("Decisions, notes or answers") : project.reports.counting("report")
            listRow(project.name, detail: detail) { HTML.empty }
        }
    }
}

private func ownDeletionScreen(_ user: User, keeping records: KeptRecords, _ form: Form) -> Screen {
    Screen(localized("Delete your account"), .card) {
        Tag.h1 { localized("Delete \(user.name)?") }
        if records.kept.isEmpty {
            Tag.p {
                localized(
                    "Your details, reports, photos, comments and votes are erased. What you sent for a task stays without your name, with the values in its form."
                )
            }
        } else {
            Tag.p { localized("These projects keep records. All that you sent to them stays, with your name on it:") }
            keptList(records)
            Tag.p {
                localized(
                    "Only their owners can erase that. Your other details are erased, as is what you sent to any other project, unless it was for a task."
                )
            }
        }
        Tag.p { localized("This cannot be undone.") }
        form.post(to: Pages.deleteAccount.filled(), button: localized("Delete my account"), style: "danger") {
            if user.hasPassword != false { form.password("password", localized("Password"), isNew: false) }
        }
        Tag.a(.href(API.ownData.path.filled())) { localized("Download your data first") }
    }
}

private func userErasureScreen(_ user: User, keeping records: KeptRecords, _ sent: Form) -> Screen {
    let (name, form) = (Argument(.user, user.name), sent.prefilled(["including_records": "false"]))
    let options = [
        (
            "false", localized("Keep records"),
            localized("Projects that keep records keep what was sent, with the name. Answers to tasks stay.")
        ),
        (
            "true", localized("Erase everything"),
            localized("Also approved reports and answers to tasks, in every project.")
        ),
    ]
    return Screen(localized("Erase \(user.name)"), .card) {
        Tag.h1 { localized("Erase \(user.name)?") }
        Tag.p { localized("The account is deleted, and what it sent is erased. This cannot be undone.") }
        if !records.kept.isEmpty {
            Tag.p { localized("These projects keep records of \(user.name):") }
            keptList(records)
        }
        form.post(to: Pages.eraseUser.filled(with: name), button: localized("Erase \(user.name)"), style: "danger") {
            form.choice("including_records", localized("What about records?"), options: options)
        }
        Tag.a(.href(Pages.user.filled(with: name))) { localized("Cancel") }
    }
}

private func contributionScreen(_ preview: ContributionErasure.Preview, _ sent: Form) -> Screen {
    let (project, name) = (preview.project, preview.person.name)
    let form = sent.prefilled(["user": preview.person.id.description])
    return Screen(localized("Erase what \(name) sent"), in: (project, .members)) {
        pageHeading(localized("Erase all that \(name) sent?")) {
            Tag.a("button", .href(Pages.members.url(project))) { localized("Cancel") }
        }
        Tag.div("panel") {
            Tag.p {
                let reports = preview.reports.counting("report")
                Tag.strong {
                    localized("This erases \(reports) from \(project.name), approved ones too, with their photos.")
                }
                " "
                localized(
                    "It also erases this person’s paths, answers to tasks, comments, votes and flags here. Their tasks also lose your own columns, such as a claim number. It cannot be undone."
                )
            }
            Tag.p {
                preview.keepsName
                    ? localized(
                        "\(name) still has a role here, so the history keeps the name. To take that off too, remove the member first."
                    )
                    : localized("The name is taken out of this project’s history. Other projects are not affected.")
            }
            form.post(to: Pages.eraseContributions.url(project), button: localized("Erase for good"), style: "danger") {
                form.hidden("user")
            }
        }
    }
}
