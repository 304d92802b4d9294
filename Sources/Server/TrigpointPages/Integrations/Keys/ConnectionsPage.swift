import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointOperations
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let connections: PathTemplate = "\(prefix: project)/connections"
    static let revokePass: PathTemplate = "\(prefix: connections)/\(.pass)/revoke"
}

extension PageRoutes {
    mutating func addConnectionsPage(_ services: Services) {
        let passes = services.integrationKeys

        @Sendable func screen(_ context: PageContext, _ form: Form, created: Pass? = nil) async throws -> Screen {
            try await ConnectionsScreen(
                passes: passes.passes(in: context.slug, as: context.caller),
                project: services.projects.project(context.slug, as: context.caller),
                origin: context.caller.origin, created: created, form: form
            ).screen
        }
        addScreen(Pages.connections) { context, form in
            try await screen(context, form)
        } onSubmit: { context, form in
            let draft = PassDraft(kind: Pass.Kind(form["kind"]), name: form["name"], user: form["user"])
            return try await context.show(
                screen(context, Form(), created: passes.create(draft, in: context.slug, as: context.caller)))
        }
        addForm(Pages.revokePass) { context, _ in
            try await passes.revoke(context.path(.pass), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.connections)
        }
    }
}

private struct ConnectionsScreen {
    let passes: [Pass]
    let project: Project
    let origin: String
    /// The key that was just created. Its secret can only be shown once.
    let created: Pass?
    let form: Form

    var screen: Screen {
        Screen(localized("Connections"), in: (project, .settings)) {
            settingsNavigation(project, current: Pages.connections)
            pageHeading(
                localized("Connections"), lead: localized("Let other systems and apps send reports to this project."))
            panel(
                "Open311", lead: localized("For FixMyStreet and other civic apps. Reading needs no key; sending does.")
            ) {
                if project.isPublic {
                    Tag.p { Tag.code { origin + Open311.root.url(project) + "/" } }
                    section(.open311, secret: localized("API key"), button: localized("Make a key")) {
                        $0.input("name", localized("Who it is for"), .required())
                    }
                } else {
                    Tag.p { localized("It is only for public projects.") }
                }
            }
            panel(
                localized("EGNSS4ALL apps"),
                lead: localized(
                    "Each phone gets a secret address, to type under Select Server. Treat it like a password.")
            ) {
                if project.has(.egnss4all) {
                    section(.egnss4all, secret: localized("Address"), button: localized("Make an address")) { form in
                        form.input("user", localized("Member’s user name"), .required())
                        form.input("name", localized("Which phone"), .required())
                    }
                } else {
                    Tag.p {
                        localized("They are switched off. Tick “EGNSS4ALL apps” under “More settings”.") + " "
                        Tag.a(.href(Pages.settings.url(project))) { localized("Open the settings") }
                    }
                }
            }
        }
    }

    @HTMLBuilder
    private func section(
        _ kind: Pass.Kind, secret label: String, button: String, @HTMLBuilder controls: (Form) -> HTML
    ) -> HTML {
        let own =
            form["kind"] == kind.description ? form : Form(values: ["kind": kind.description], idSuffix: "-\(kind)")
        if created?.kind == kind, let secret = created?.secret {
            copyableSecret(secret, label: label, advice: localized("It will not be shown again."))
        }
        if passes.contains(where: { $0.kind == kind }) {
            Tag.ul("rows") {
                for pass in passes where pass.kind == kind {
                    listRow(
                        pass.name,
                        detail: localized("As \(pass.user.name), since \(pass.createdAt.readable(in: project))")
                    ) {
                        actionButton(
                            localized("Revoke"), to: Pages.revokePass.url(project, Argument(.pass, pass.id)),
                            style: "danger",
                            confirm: localized("Revoke this? It cannot be undone."))
                    }
                }
            }
        }
        own.post(to: Pages.connections.url(project), button: button) {
            own.hidden("kind")
            controls(own)
        }
    }
}
