import HTML
import TrigpointAPI

extension Pages {
    static let reviewReport: PathTemplate = "\(prefix: report)/review"
}

extension Routes {
    mutating func addReportPages(_ features: Features) {
        let screen: ScreenBuilder = { try await ReportScreen($0, sent: $1, features).screen }
        addScreen(Pages.report, screen)
        addForm(Pages.reviewReport, on: screen) { call, form in
            let id = try call.path(.report)
            _ = try await features.reviews.review(id, in: call.slug, form.reviewDraft(for: id), as: call.caller)
            return call.redirect(to: Pages.report, notice: .saved)
        }
        addScreen(Pages.editReport) { call, form in
            try await ReportEditScreen(call, sent: form, features).screen
        } onSubmit: { call, form in
            let page = try await ReportEditScreen(call, sent: form, features)
            _ = try await features.editor.edit(page.report.id, in: call.slug, page.edit(), as: call.caller)
            return call.redirect(to: Pages.report, notice: .saved)
        }
        addForm(Pages.reportValues) { call, form in
            call.layout.response(try await ReportEditScreen(call, sent: form, features).valueControls)
        }

        addForm(Pages.deleteReport) { call, _ in
            try await features.editor.delete(call.path(.report), in: call.slug, as: call.caller)
            return call.redirect(to: Pages.project, notice: .binned)
        }
        addForm(Pages.restoreReport) { call, _ in
            _ = try await features.editor.restore(call.path(.report), in: call.slug, as: call.caller)
            return call.redirect(to: Pages.report, notice: .restored)
        }
    }
}
