import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let reviewReport: PathTemplate = "\(prefix: report)/review"
}

extension PageRoutes {
    mutating func addReportPages(_ services: Services) {
        let screen: ScreenBuilder = { try await ReportScreen($0, sent: $1, services).screen }
        addScreen(Pages.report, screen)
        addForm(Pages.reviewReport, on: screen) { context, form in
            let id = try context.path(.report)
            _ = try await services.reviews.review(id, in: context.slug, form.reviewDraft(for: id), as: context.caller)
            return context.redirect(to: Pages.report, notice: .saved)
        }
        addScreen(Pages.editReport) { context, form in
            try await ReportEditScreen(context, sent: form, services).screen
        } onSubmit: { context, form in
            let page = try await ReportEditScreen(context, sent: form, services)
            let edit = try page.edit()
            try await services.requireSameClient(of: [page.report], settingValues: edit.fields, context)
            _ = try await services.editor.edit(page.report.id, in: context.slug, edit, as: context.caller)
            return context.redirect(to: Pages.report, notice: .saved)
        }
        addForm(Pages.reportValues) { context, form in
            context.layout.response(try await ReportEditScreen(context, sent: form, services).valueControls)
        }

        addForm(Pages.deleteReport) { context, _ in
            try await services.editor.delete(context.path(.report), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.project, notice: .binned)
        }
        addForm(Pages.restoreReport) { context, _ in
            _ = try await services.editor.restore(context.path(.report), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.report, notice: .restored)
        }
    }
}
