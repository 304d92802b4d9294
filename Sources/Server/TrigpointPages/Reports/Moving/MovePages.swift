import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Pages {
    static let moveReports: PathTemplate = "\(prefix: project)/move"
    static let deleteReports: PathTemplate = "\(prefix: project)/delete-reports"
}

extension PageRoutes {
    /// Adds the pages that move or delete the reports that their URL names.
    mutating func addMovePages(_ services: Services) {
        @Sendable func chosen(_ context: PageContext) async throws -> ChosenReports {
            let project = try await services.projects.project(context.slug, as: context.caller, needing: .contributor)
            guard let selection = try context.query(.reports) else {
                throw Problem.invalid(Parameter.reports.name, .required)
            }
            return ChosenReports(
                project: project, selection: selection,
                reports: try await services.reports.reports(selected: selection, in: context.slug, as: context.caller))
        }
        addScreen(Pages.moveReports) { context, form in
            let projects = try await services.projects.projects(PageRequest(limit: 1000), as: context.caller).items
            return try await chosen(context).moveScreen(to: projects.filter { $0.grants(.reviewer) }, form)
        } onSubmit: { context, form in
            let (reports, target) = (try await chosen(context), try form["to_project"].nonEmpty ?? context.slug)
            var job: SiteJob?
            if let number = form["to_job"].nonEmpty {
                job = try await services.siteJobs.job(numbered: number, as: "to_job", in: target, for: context.caller)
            }
            let clients = Set(reports.reports.compactMap { $0.job?.client?.searchKey })
            if let job, !job.client.isEmpty, !clients.isSubset(of: [job.client.searchKey]),
                form["confirmed_job"] != job.number
            {
                return context.show(reports.confirmationScreen(for: job, form))
            }
            try await services.mover.move(
                ReportMove(reports: reports.selection.ids, toProject: target, toJob: job?.number), from: context.slug,
                as: context.caller)
            return .redirect(
                to: (job == nil ? Pages.project : Pages.job).filled(
                    with: Argument(.project, target), Argument(.siteJob, job?.id), Argument(.notice, .moved)))
        }
        addScreen(Pages.deleteReports) { context, form in
            try await chosen(context).deleteScreen(form)
        } onSubmit: { context, _ in
            let reports = try await chosen(context)
            try await services.editor.delete(reports.selection.ids, in: context.slug, as: context.caller)
            return .redirect(to: reports.listURL(notice: .allBinned))
        }
    }
}

private struct ChosenReports {
    let project: Project
    let selection: ReportSelection
    let reports: [Report]

    private var counted: String { reports.count.counting("report") }

    /// The page of the reports' job if they share one, and otherwise all reports.
    func listURL(notice: Notice? = nil) -> String {
        let job = Set(reports.map(\.job)).count == 1 ? reports.first?.job : nil
        return (job == nil ? Pages.project : Pages.job).url(
            project, Argument(.siteJob, job?.id), Argument(.notice, notice))
    }

    func moveScreen(to projects: [Project], _ form: Form) -> Screen {
        let others = project.grants(.reviewer) ? projects.filter { $0.id != project.id } : []
        return screen(
            localized("Move \(counted)"), lead: localized("They keep their authors, times, positions and signatures.")
        ) {
            if others.isEmpty, !project.has(.jobs) {
                Tag.p("muted") {
                    localized("There is nowhere to move them: this project has no jobs, and you review no other.")
                }
            } else {
                form.post(to: Pages.moveReports.url(project, Argument(.reports, selection)), button: localized("Move"))
                {
                    if project.has(.jobs) || others.contains(where: { $0.has(.jobs) }) {
                        form.jobInput(
                            "to_job", localized("Job number"),
                            help: localized(
                                "Type a part of its number or name. That job’s client sees the approved ones."),
                            in: project)
                    }
                    if !others.isEmpty {
                        form.select(
                            "to_project", localized("In the project"),
                            options: [("", localized("This project"))] + others.map { ($0.slug, $0.name) })
                    }
                }
            }
        }
    }

    /// One wrong digit would show a client another's photos, so the new client is named first.
    func confirmationScreen(for job: SiteJob, _ sent: Form) -> Screen {
        let form = Form(values: sent.values.merging(["confirmed_job": job.number]) { $1 })
        return screen(
            localized("Move \(counted) to another client?"),
            lead: localized("\(job.label) is a job for \(job.client), who can then see the approved ones.")
        ) {
            form.post(
                to: Pages.moveReports.url(project, Argument(.reports, selection)),
                button: localized("Move to \(job.summary.labelWithClient)")
            ) {
                for name in ["to_job", "to_project", "confirmed_job"] { form.hidden(name) }
            }
        }
    }

    func deleteScreen(_ form: Form) -> Screen {
        screen(
            localized("Move \(counted) to the bin"),
            lead: localized("Reports in the bin leave every list and gallery. You can restore them from there.")
        ) {
            form.post(
                to: Pages.deleteReports.url(project, Argument(.reports, selection)), button: localized("Move to bin"),
                style: "danger"
            ) {}
        }
    }

    private func screen(_ title: String, lead: String, @HTMLBuilder content: () -> HTML) -> Screen {
        Screen(title, in: (project, .reports)) {
            pageHeading(title, lead: lead) { Tag.a("button", .href(listURL())) { localized("Cancel") } }
            Tag.div("panel", content: content)
            Tag.ul("panel rows") {
                for report in reports {
                    let details = [
                        report.job?.labelWithClient, report.createdAt.readable(in: project),
                    ]
                    listRow(report.headline, detail: details.compactMap(\.self).joined(separator: " · ")) {
                        Tag.span("photo-frame") {
                            if let photo = report.photos.first {
                                Tag.img(.src(photo.thumbnailURL), .alt(""), .loading("lazy"))
                            }
                        }
                    } actions: {
                    }
                }
            }
        }
    }
}
