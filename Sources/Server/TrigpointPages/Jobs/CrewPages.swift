import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Pages {
    static let crews: PathTemplate = "\(prefix: project)/crews"
    static let crew: PathTemplate = "\(prefix: crews)/\(.crew)"
    static let deleteCrew: PathTemplate = "\(prefix: crew)/delete"
}

private let memberPrefix = "member."

extension PageRoutes {
    mutating func addCrewPages(_ services: Services) {
        addScreen(Pages.crews) { context, _ in
            try await crewsScreen(
                services.crews.crews(in: context.slug, as: context.caller),
                in: services.projects.project(context.slug, as: context.caller))
        }
        // A new crew gets its id from the link to this page, so that a second click adds no second crew.
        addScreen(Pages.crew) { context, form in
            let (id, project) = (
                try context.path(.crew),
                try await services.projects.project(context.slug, as: context.caller, needing: .reviewer)
            )
            return try await crewScreen(
                services.crews.crews(in: context.slug, as: context.caller).first { $0.id == id }, id: id,
                members: services.members.members(of: context.slug, PageRequest(limit: 1000), as: context.caller).items,
                in: project, form)
        } onSubmit: { context, form in
            _ = try await services.crews.put(
                CrewDraft(name: form["name"], members: form.ticked(memberPrefix)), id: context.path(.crew),
                in: context.slug, as: context.caller)
            return context.redirect(to: Pages.crews, notice: .saved)
        }
        addForm(Pages.deleteCrew) { context, _ in
            try await services.crews.delete(context.path(.crew), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.crews)
        }
    }
}

extension Person {
    /// The real name with the user name, for choosing between people.
    var fullName: String { realName.map { "\($0) (\(name))" } ?? name }
}

private func crewsScreen(_ crews: [Crew], in project: Project) -> Screen {
    let limit =
        !project.has(.jobs)
        ? localized("Rules under More › Settings › Triage send new reports to a crew.")
        : project.has(.ownJobsOnly)
            ? localized("Contributors see only their crews’ jobs.")
            : localized(
                "Every member sees every job. To limit crews to their own, an owner switches on “Own jobs only” under Settings › More settings."
            )
    return Screen(localized("Crews"), in: (project, .jobs)) {
        pageHeading(localized("Crews"), lead: limit) {
            if project.grants(.reviewer) {
                Tag.a("button primary", .href(Pages.crew.url(project, Argument(.crew, Crew.ID())))) {
                    localized("New crew")
                }
            }
        }
        if crews.isEmpty {
            emptyState(
                localized("No crews yet"),
                localized("A crew is a group of members. Work can be given to it as a whole."))
        } else {
            Tag.ul("panel rows") {
                for crew in crews {
                    listRow(
                        crew.name,
                        detail: crew.members.map(\.shownName).joined(separator: ", ").nonEmpty
                            ?? localized("Nobody yet"),
                        actions: {
                            if project.grants(.reviewer) {
                                Tag.a(
                                    "button", .href(Pages.crew.url(project, Argument(.crew, crew.id))),
                                    .aria("label", localized("Edit \(crew.name)"))
                                ) { localized("Edit") }
                            }
                        })
                }
            }
        }
    }
}

private func crewScreen(_ crew: Crew?, id: Crew.ID, members: [Member], in project: Project, _ sent: Form) -> Screen {
    let present = crew?.members ?? []
    let form = sent.prefilled(present.reduce(into: ["name": crew?.name ?? ""]) { $0[memberPrefix + $1.name] = "true" })
    let people = present + members.map(\.user).filter { person in !present.contains { $0.id == person.id } }
    return Screen(crew?.name ?? localized("New crew"), in: (project, .jobs)) {
        pageHeading(crew?.name ?? localized("New crew")) {
            if crew != nil {
                actionButton(
                    localized("Delete"), to: Pages.deleteCrew.url(project, Argument(.crew, id)), style: "danger",
                    confirm: localized("Delete this crew? Its people stay members, and its jobs get no crew."))
            }
        }
        Tag.div("panel") {
            form.post(to: Pages.crew.url(project, Argument(.crew, id)), button: localized("Save crew")) {
                form.input("name", localized("Name"), .required())
                form.checkboxes(memberPrefix, localized("People"), options: people.map { ($0.name, $0.fullName) })
            }
        }
    }
}
