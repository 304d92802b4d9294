import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointOperations
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let imports: PathTemplate = "\(prefix: project)/imports"
    static let reportImport: PathTemplate = "\(prefix: imports)/\(.reportImport)"
}

extension PageRoutes {
    mutating func addImportPages(_ services: Services, _ imports: Imports) {
        let choosing: ScreenBuilder = { context, form in
            chooseFileScreen(
                try await services.projects.project(context.slug, as: context.caller, needing: .reviewer), form)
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
    }
}

private func chooseFileScreen(_ project: Project, _ form: Form) -> Screen {
    Screen("Import reports", in: (project, .photos)) {
        pageHeading(
            "Import reports", lead: "From a CSV or GeoJSON file. You see what it would add before anything is stored.")
        Tag.div("panel") {
            form.postFile(
                to: Pages.imports.url(project), label: "File",
                help:
                    "It needs a latitude and a longitude for each report, and may have up to \(Imports.maxBytes.asByteCount).",
                button: "Check the file")
        }
    }
}
