import HTML
import TrigpointAPI

extension Routes {
    mutating func addReportPages(_ features: Features) {
        addReportScreen(features)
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

        addScreen(Pages.bin) { call, _ in
            let reports = try await features.reports.bin(of: call.slug, call.page, as: call.caller)
            return binScreen(reports, in: try await features.projects.project(call.slug, as: call.caller))
        }
    }
}

private func binScreen(_ reports: FeatureCollection<Report>, in project: Project) -> Screen {
    func row(_ report: Report) -> HTML {
        let id = Argument(.report, report.id)
        return listRow(report.headline, detail: report.deletedAt.map { "Deleted \($0.readable(in: project))" }) {
            Tag.a("photo-frame", .href(Pages.report.url(project, id)), .aria("label", "Open \(report.headline)")) {
                if let photo = report.photos.first { Tag.img(.src(photo.thumbnailURL), .alt(""), .loading("lazy")) }
            }
        } actions: {
            actionButton("Restore", to: Pages.restoreReport.url(project, id))
        }
    }
    return Screen("Bin", in: (project, .bin)) {
        pageHeading("Bin", lead: "Deleted reports are kept whole. Only their authors and reviewers see them.")
        if reports.features.isEmpty {
            emptyState("The bin is empty", "When you delete a report, you can get it back here.")
        } else {
            Tag.ul("panel rows") { for report in reports.features { row(report) } }
        }
        nextPageLink(Pages.bin, cursor: reports.nextCursor, [Argument(.project, project.slug)])
    }
}
