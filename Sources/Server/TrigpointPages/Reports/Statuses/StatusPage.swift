import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let statuses: PathTemplate = "\(prefix: project)/statuses"
}

extension PageRoutes {
    mutating func addStatusPage(_ services: Services) {
        addScreen(Pages.statuses) { context, form in
            StatusForm(
                project: try await services.projects.project(context.slug, as: context.caller, needing: .owner),
                sent: form
            ).screen
        } onSubmit: { context, form in
            _ = try await services.statuses.set(StatusForm.list(in: form), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.statuses, notice: .saved)
        }
    }
}

/// The form for a project's statuses: a row for each, and an empty row for adding one.
private struct StatusForm {
    let project: Project
    let sent: Form

    /// Reads the statuses from the form. Rows with the same name are merged, and a row without a name is dropped.
    static func list(in form: Form) -> StatusList {
        var edits: [StatusEdit] = []
        for row in 0...Statuses.counts.upperBound {
            let name = form["name.\(row)"].asLine(maxLength: 200)
            let former = form["former.\(row)"].nonEmpty.map { [$0] } ?? []
            let meaning = form["meaning.\(row)"].nonEmpty.map { StatusMeaning($0) }
            guard !name.isEmpty else { continue }
            if let index = edits.firstIndex(where: { $0.name.ignoringCaseAndSpacing == name.ignoringCaseAndSpacing }) {
                edits[index].replaces? += former
                // The status that others are merged into keeps its own spelling and meaning.
                if former == [name] { (edits[index].name, edits[index].meaning) = (name, meaning) }
            } else {
                edits.append(StatusEdit(name: name, meaning: meaning, replaces: former))
            }
        }
        return StatusList(statuses: edits)
    }

    var screen: Screen {
        let settings = project.settings
        var stored: [String: String] = [:]
        for (row, status) in settings.statuses.enumerated() {
            (stored["name.\(row)"], stored["former.\(row)"], stored["meaning.\(row)"]) = (
                status, status, settings.meaning(of: status).description
            )
        }
        var form = sent.prefilled(stored)
        form.problem = sent.problem.map { .editConflict($0.detail(calling: localized("The statuses"))) }
        return Screen(localized("Statuses"), in: (project, .settings)) {
            settingsNavigation(project, current: Pages.statuses)
            pageHeading(
                localized("Statuses"),
                lead:
                    localized(
                        "New reports get the first status. Renaming a status changes it on its reports too. To merge two, give them the same name. To remove an unused one, clear its name."
                    )
            )
            Tag.div("panel") {
                form.post(to: Pages.statuses.url(project), button: localized("Save statuses")) {
                    for row in 0...settings.statuses.count { controls(row, form) }
                }
            }
        }
    }

    private func controls(_ row: Int, _ form: Form) -> HTML {
        let isNew = row == project.settings.statuses.count
        return Tag.div("field-row") {
            form.input(
                "name.\(row)", isNew ? localized("Another status") : localized("Status \(row + 1)"), .maxLength(40))
            if project.has(.cleanUps) || project.has(.map) {
                form.select(
                    "meaning.\(row)", localized("Counts as"),
                    options: Statuses.meanings.map { ($0.description, $0.description.asLabel.translatedWord) })
            } else {
                form.hidden("meaning.\(row)")
            }
            form.hidden("former.\(row)")
        }
    }
}
