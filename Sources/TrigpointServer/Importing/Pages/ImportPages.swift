import Formats
import HTML
import HTTPServer
import SystemSupport
import TrigpointAPI

extension Pages {
    static let imports: PathTemplate = "\(prefix: project)/imports"
    static let reportImport: PathTemplate = "\(prefix: imports)/\(.reportImport)"
}

extension Routes {
    mutating func addImportPages(_ features: Features) {
        let imports = features.imports
        let choosing: ScreenBuilder = { call, form in
            chooseFileScreen(try await features.projects.project(call.slug, as: call.caller, needing: .reviewer), form)
        }
        addScreen(Pages.imports, choosing)
        addFileForm(Pages.imports, on: choosing) { call, file in
            let id = try await imports.create(from: file, in: call.slug, as: call.caller).id
            _ = try await imports.run(id, ImportOptions(isDryRun: true), in: call.slug, as: call.caller)
            return .redirect(to: call.url(Pages.imports) + "/\(id)")
        }
        addScreen(Pages.reportImport) { call, form in
            try await ImportScreen(call, sent: form, features).screen
        } onSubmit: { call, form in
            let page = try await ImportScreen(call, sent: form, features)
            _ = try await imports.run(page.outcome.id, page.options, in: call.slug, as: call.caller)
            return call.redirect(to: Pages.reportImport)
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
