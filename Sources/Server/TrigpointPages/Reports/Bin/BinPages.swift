import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let emptyBin: PathTemplate = "\(prefix: bin)/empty"
    static let eraseReport: PathTemplate = "\(prefix: report)/erase"
}

extension PageRoutes {

    mutating func addBinPages(_ services: Services) {
        addScreen(Pages.bin) { context, _ in
            let reports = try await services.bin.reports(in: context.slug, context.page, as: context.caller)
            let project = try await services.projects.project(context.slug, as: context.caller)
            let storage =
                project.grants(.owner) ? try await services.quotas.storage(of: context.slug, as: context.caller) : nil
            return binScreen(reports, in: project, storing: storage, for: context.caller.user)
        }
        addForm(Pages.emptyBin) { context, _ in
            let outcome = try await services.bin.empty(in: context.slug, as: context.caller)
            return try await context.redirectToProgress(of: .emptyBin, in: services.longWrites)
                ?? context.redirect(to: Pages.bin, notice: outcome.kept == 0 ? .erased : .partlyErased)
        }
        addForm(Pages.eraseReport) { context, _ in
            try await services.bin.erase(context.path(.report), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.bin, notice: .erased)
        }
    }
}

private func binScreen(
    _ reports: FeatureCollection<Report>, in project: Project, storing storage: ProjectStorage?, for user: User?
) -> Screen {
    func row(_ report: Report) -> HTML {
        let id = Argument(.report, report.id)
        let details = [
            report.deletedAt.map { "Deleted \($0.readable(in: project))" },
            report.task.map { "Sent for \($0.name.quoted)" },
        ]
        return listRow(report.headline, detail: details.compactMap(\.self).joined(separator: " · ")) {
            Tag.a("photo-frame", .href(Pages.report.url(project, id)), .aria("label", "Open \(report.headline)")) {
                if let photo = report.photos.first { Tag.img(.src(photo.thumbnailURL), .alt(""), .loading("lazy")) }
            }
        } actions: {
            actionButton("Restore", to: Pages.restoreReport.url(project, id))
            if project.lets(user, erase: report) {
                let subject = report.task == nil ? "this report" : "this evidence for a task"
                actionButton(
                    "Erase", to: Pages.eraseReport.url(project, id), style: "danger",
                    confirm: "Erase \(subject) and its photos? This cannot be undone.")
            }
        }
    }
    let whose = project.grants(.owner) ? "everyone's" : "your"
    return Screen("Bin", in: (project, .bin)) {
        pageHeading(
            "Bin",
            lead: "Deleted reports are kept whole until they are erased. Only their authors and reviewers see them."
                + (project.has(.keepsRecords) ? " Only owners can erase them." : "")
                + (storage.map { " With them, the project stores \($0.usage)." } ?? "")
        ) {
            if reports.features.contains(where: { $0.task == nil && project.lets(user, erase: $0) }) {
                actionButton(
                    "Empty the bin", to: Pages.emptyBin.url(project), style: "danger",
                    confirm: "Erase \(whose) deleted reports and their photos? This cannot be undone.")
            }
        }
        if reports.features.isEmpty {
            emptyState("The bin is empty", "When you delete a report, you can get it back here.")
        } else {
            Tag.ul("panel rows") { for report in reports.features { row(report) } }
        }
        nextPageLink(Pages.bin, cursor: reports.nextCursor, [Argument(.project, project.slug)])
    }
}
