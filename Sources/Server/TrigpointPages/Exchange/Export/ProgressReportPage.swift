import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointOperations
import TrigpointServices

extension Pages {
    static let progressReport: PathTemplate = "\(prefix: project)/progress-report"
}

extension PageRoutes {
    /// Adds the page that asks for a progress report's title, period and summary. Its URL selects the reports.
    mutating func addProgressReportPage(_ services: Services) {
        addScreen(Pages.progressReport) { context, _ in
            let project = try await services.projects.project(context.slug, as: context.caller, needing: .viewer)
            var filter = try context.filter
            if let ids = try context.query(.reports)?.ids {
                let jobs = Set(
                    try await services.reports.headings(of: Set(ids), in: context.slug, as: context.caller).map(\.job))
                if jobs.count == 1, let job = jobs.first ?? nil { filter.job = job.id }
            }
            return try await progressReportScreen(
                of: services.siteJobs.selection(filter, in: context.slug, as: context.caller), context.query(.reports),
                job: services.siteJobs.job(namedBy: filter, in: context.slug, as: context.caller),
                letterhead: services.letterheads.letterhead(of: context.slug, as: context.caller), in: project)
        }
    }
}

private func progressReportScreen(
    of chosen: ClientSelection, _ selection: ReportSelection?, job: SiteJob?, letterhead: Letterhead,
    in project: Project
) -> Screen {
    let filter = chosen.filter
    let (from, to, layout) = (Parameter.from.name, Parameter.to.name, Parameter.photosPerPage.name)
    let form = Form(values: [
        Parameter.title.name: localized("Progress report"), layout: "2", from: filter.from?.description ?? "",
        to: filter.to?.description ?? "",
    ])
    let onlyApproved = filter.status == nil && project.settings.review != nil
    let fixed =
        filter.arguments.filter { $0.name != from && $0.name != to } + [
            Argument(.reports, selection), Argument(.exportFormat, .progress),
        ]
    return Screen(localized("Progress report"), in: (project, job == nil ? .reports : .jobs)) {
        pageHeading(
            localized("Progress report"),
            lead: progressLead(selection, of: job?.label ?? filter.client, onlyApproved: onlyApproved))
        if job == nil, project.has(.jobs) { chosen.notice }
        if letterhead.firm.isEmpty, letterhead.logoURL == nil, project.grants(.owner) {
            Tag.p("callout") {
                localized("The first page can show your firm’s name and logo.") + " "
                Tag.a(.href(Pages.letterhead.url(project))) { localized("Add your firm’s name and logo") }
            }
        }
        Tag.div("panel") {
            Tag.form("form", .method("get"), .action(API.export.path.url(project))) {
                for argument in fixed {
                    if let text = argument.text { Tag.input(.type("hidden"), .name(argument.name), .value(text)) }
                }
                form.input(Parameter.title.name, localized("Title"), .maxLength(120))
                Tag.div("field-row") {
                    form.input(
                        from, localized("From"), help: localized("Leave empty to start with the first photo."),
                        .type("date"))
                    form.input(to, localized("Until"), .type("date"))
                }
                form.field(
                    Parameter.summary.name, localized("Summary"), help: localized("What was done, and what comes next.")
                ) {
                    Tag.textarea($0 + [.maxLength(ProgressOptions.maxSummaryLength)]) { "" }
                }
                Tag.div("field-row") {
                    form.select(
                        layout, localized("Photos on a page"),
                        options: ProgressOptions.layouts.map { ("\($0)", "\($0)") })
                    form.select(
                        Parameter.marks.name, localized("Arrows and text on photos"),
                        options: [("true", localized("Draw them in")), ("false", localized("Leave them out"))])
                }
                form.checkbox(
                    Parameter.notes.name, localized("Print the crew’s notes under each photo’s title and date"))
                Tag.div("actions") { Tag.button("button primary") { localized("Download the PDF") } }
            }
        }
    }
}

private func progressLead(_ selection: ReportSelection?, of subject: String?, onlyApproved: Bool) -> String {
    guard let source = selection?.ids.count.counting("ticked report") ?? subject else {
        return onlyApproved
            ? localized("A PDF for the client, with the approved photos that match your filters.")
            : localized("A PDF for the client, with the photos that match your filters.")
    }
    return onlyApproved
        ? localized("A PDF for the client, with the approved photos of \(source).")
        : localized("A PDF for the client, with the photos of \(source).")
}
