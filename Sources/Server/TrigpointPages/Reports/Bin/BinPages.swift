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
            report.properties.description.asLine(maxLength: 60).nonEmpty,
            report.deletedAt.map { localized("Moved to the bin on \($0.readable(in: project))") },
            report.task.map { localized("Sent for \($0.name.quoted)") },
        ]
        let title = [report.reference.map(String.init), report.headline].compactMap(\.self).joined(separator: " · ")
        return listRow(title, detail: details.compactMap(\.self).joined(separator: " · ")) {
            Tag.a(
                "photo-frame", .href(Pages.report.url(project, id)),
                .aria("label", localized("Open \(report.headline)"))
            ) {
                if let photo = report.photos.first { Tag.img(.src(photo.thumbnailURL), .alt(""), .loading("lazy")) }
            }
        } actions: {
            actionButton(localized("Restore"), to: Pages.restoreReport.url(project, id))
            if project.lets(user, erase: report) {
                actionButton(
                    localized("Erase"), to: Pages.eraseReport.url(project, id), style: "danger",
                    confirm: report.task == nil
                        ? localized("Erase this report and its photos? This cannot be undone.")
                        : localized("Erase this evidence for a task and its photos? This cannot be undone."))
            }
        }
    }
    let lead: [String?] = [
        localized("Reports stay in the bin until they are erased. Only their authors and reviewers see them."),
        project.has(.keepsRecords) ? localized("Only owners can erase them.") : nil,
        storage.map { localized("With them, the project stores \($0.usage).") },
    ]
    return Screen(localized("Bin"), in: (project, .bin)) {
        pageHeading(localized("Bin"), lead: lead.compactMap(\.self).joined(separator: " ")) {
            if reports.features.contains(where: { $0.task == nil && project.lets(user, erase: $0) }) {
                actionButton(
                    localized("Empty the bin"), to: Pages.emptyBin.url(project), style: "danger",
                    confirm: project.grants(.owner)
                        ? localized("Erase everyone's reports in the bin, and their photos? This cannot be undone.")
                        : localized("Erase your reports in the bin, and their photos? This cannot be undone."))
            }
        }
        if reports.features.isEmpty {
            emptyState(
                localized("The bin is empty"), localized("When you move a report to the bin, you can restore it here."))
        } else {
            Tag.ul("panel rows") { for report in reports.features { row(report) } }
        }
        nextPageLink(Pages.bin, cursor: reports.nextCursor, [Argument(.project, project.slug)])
    }
}
