import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointOperations
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let imports: PathTemplate = "\(prefix: project)/imports"
    static let reportImport: PathTemplate = "\(prefix: imports)/\(.reportImport)"
    static let undoImport: PathTemplate = "\(prefix: project)/import-runs/\(.importRun)/undo"
}

extension PageRoutes {
    mutating func addImportPages(_ services: Services, _ imports: Imports) {
        for make in FileImport.all { addPages(for: make, services, imports) }
        let choosing: ScreenBuilder = { context, form in
            try await chooseFileScreen(
                services.projects.project(context.slug, as: context.caller, needing: .reviewer), form,
                runs: imports.runs(in: context.slug, PageRequest(limit: 20), as: context.caller).items)
        }
        addScreen(Pages.imports, choosing)
        addFileForm(Pages.imports, on: choosing) { context, file in
            let id = try await imports.create(from: file, in: context.slug, as: context.caller).id
            _ = try await imports.run(id, ImportOptions(isDryRun: true), in: context.slug, as: context.caller)
            return .redirect(to: context.url(Pages.imports) + "/\(id)")
        }
        addScreen(Pages.reportImport) { context, form in
            try await ImportScreen(context, sent: form, services, imports).screen
        } onSubmit: { context, form in
            let page = try await ImportScreen(context, sent: form, services, imports)
            _ = try await imports.run(page.outcome.id, page.options, in: context.slug, as: context.caller)
            return context.redirect(to: Pages.reportImport)
        }
        addForm(Pages.undoImport) { context, _ in
            _ = try await imports.undo(context.path(.importRun), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.imports)
        }
    }
}

private func chooseFileScreen(_ project: Project, _ form: Form, runs: [ImportRun]) -> Screen {
    Screen(localized("Import reports"), in: (project, .reports)) {
        pageHeading(
            localized("Import reports"),
            lead: localized("From a CSV, .xlsx or GeoJSON file. You see what it would do before anything is stored."))
        Tag.div("panel") {
            form.postFile(
                to: Pages.imports.url(project), label: localized("File"),
                help:
                    localized(
                        "It needs a position or a photo for each report, and may have up to \(Imports.maxBytes.asByteCount)."
                    ),
                button: localized("Check the file"))
        }
        if !runs.isEmpty {
            panel(localized("Imports of the last 30 days")) {
                Tag.ul("rows") { for run in runs { row(for: run, in: project) } }
            }
        }
    }
}

private func row(for run: ImportRun, in project: Project) -> HTML {
    let (kept, added) = (run.kept.counting("report"), run.added.counting("report"))
    let details = [
        run.user?.name, run.createdAt.readable(in: project),
        run.kept > 0 ? localized("\(kept) kept, as they had been worked on") : nil,
    ]
    return listRow(
        localized("\(added) added, \(run.changed.grouped) changed"),
        detail: details.compactMap(\.self).joined(separator: " · ")
    ) {
    } actions: {
        switch run.state {
        case .done: undoButton(for: run.id, in: project)
        case .undoing:
            Tag.progress(
                .data("import", API.importRun.path.url(project, Argument(.importRun, run.id))),
                .aria("label", localized("Undoing")),
                .data("running", run.state.description))
        default: badge(localized("Undone"))
        }
    }
}

func undoButton(for run: ImportRun.ID, in project: Project) -> HTML {
    actionButton(
        localized("Undo"), to: Pages.undoImport.url(project, Argument(.importRun, run)),
        confirm:
            localized(
                "Move this import’s reports to the bin, and take its changes back? What people have worked on since stays."
            ))
}
