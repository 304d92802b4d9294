import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The page on which a project with jobs opens.
struct JobListScreen {
    let project: Project
    let search: String?
    let state: JobState?
    let jobs: Page<SiteJob>
    let unconfirmed: Page<SiteJob>
    let pausedGalleries: Int

    private var isOffice: Bool { project.grants(.reviewer) }
    private var isPlain: Bool { search == nil && state == nil }

    var screen: Screen {
        Screen(localized("Jobs"), .wide, in: (project, .jobs)) {
            pageHeading(localized("Jobs"), lead: project.description.nonEmpty) {
                Tag.a("button", .href(Pages.crews.url(project))) { localized("Crews") }
                if isOffice {
                    Tag.a("button", .href(Pages.galleries.url(project))) { localized("Client galleries") }
                    Tag.a("button", .href(Pages.importJobs.url(project))) { localized("Import") }
                    Tag.a("button primary", .href(Pages.newJob.url(project))) { localized("New job") }
                }
            }
            if pausedGalleries > 0 {
                Tag.p("callout") {
                    let links = pausedGalleries.counting("gallery link")
                    localized("Clients cannot open \(links), made by someone who has left the office.")
                    " "
                    Tag.a(.href(Pages.galleries.url(project))) { localized("Resume or replace") }
                }
            }
            if isOffice, isPlain, !unconfirmed.items.isEmpty { toConfirm }
            filters
            if jobs.items.isEmpty { advice }
            Tag.ul("job-cards") { for job in jobs.items { card(job) } }
            nextPageLink(
                Pages.jobs, cursor: jobs.nextCursor,
                [Argument(.project, project.slug), Argument(.jobSearch, search), Argument(.jobState, state)])
        }
    }

    private var filters: HTML {
        Tag.div("job-filters") {
            Tag.form("inline", .method("get"), .action(Pages.jobs.url(project)), .role("search")) {
                Tag.input(
                    .type("search"), .name(Parameter.jobSearch.name), .value(search),
                    .aria("label", localized("Search the jobs")),
                    .placeholder(localized("Number, name or client")))
                Tag.button("button") { localized("Find") }
            }
            Tag.nav("view-switch", .aria("label", localized("Which jobs"))) {
                Tag.a(.href(Pages.jobs.url(project)), .aria("current", isPlain ? "true" : nil)) { localized("Open") }
                Tag.a(
                    .href(Pages.jobs.url(project, Argument(.jobState, .closed))),
                    .aria("current", state == .closed ? "true" : nil)
                ) { localized("Closed") }
            }
        }
    }

    private var toConfirm: HTML {
        panel(
            localized("New numbers to check"),
            lead: localized(
                "Reports came with these numbers. Confirm a new job, or merge a typing error into the right one.")
        ) {
            Tag.ul("rows") {
                for job in unconfirmed.items {
                    listRow(
                        job.label,
                        detail: job.latest.map { localized("Last sent \($0.createdAt.readable(in: project))") }
                    ) {
                        Tag.a(
                            "photo-frame", .href(job.url(in: project)), .aria("label", localized("Open \(job.label)"))
                        ) {
                            thumbnail(of: job)
                        }
                    } actions: {
                        Tag.a(
                            "button", .href(job.url(Pages.editJob, in: project)),
                            .aria("label", localized("Confirm \(job.label)"))
                        ) { localized("Confirm") }
                        Tag.a(
                            "button", .href(job.url(Pages.mergeJob, in: project)),
                            .aria("label", localized("Merge \(job.label)"))
                        ) { localized("Merge") }
                    }
                }
            }
            if unconfirmed.nextCursor != nil {
                Tag.a(.href(Pages.jobs.url(project, Argument(.jobState, .unconfirmed)))) { localized("Show all") }
            }
        }
    }

    @HTMLBuilder private var advice: HTML {
        if !isPlain {
            emptyState(
                localized("No such job"),
                search == nil
                    ? localized("Jobs appear here once they are closed.")
                    : localized("Try a part of its number or name."))
        } else if isOffice {
            emptyState(
                localized("No open jobs"),
                localized(
                    "Add one, or import your list from a spreadsheet. A report that comes with a new number makes a job too."
                )
            )
        } else {
            emptyState(
                localized("No open jobs"),
                project.has(.ownJobsOnly)
                    ? localized("Your crew’s jobs appear here. Ask the office to put you in a crew.")
                    : localized("The office has not added any yet."))
        }
    }

    private func card(_ job: SiteJob) -> HTML {
        Tag.li {
            Tag.a("job-card", .href(job.url(in: project))) {
                Tag.span("photo-frame") { thumbnail(of: job) }
                Tag.span("job-text") {
                    Tag.strong { job.label }
                    if let line = [job.client, job.address].compactMap(\.nonEmpty).joined(separator: " · ").nonEmpty {
                        Tag.small { line }
                    }
                    Tag.small {
                        job.latest.map {
                            localized("Last sent \(project.zone.localTime(at: $0.createdAt).date.readable)")
                        }
                            ?? localized("No reports yet")
                    }
                    Tag.span("actions") { job.badges }
                }
            }
        }
    }

    @HTMLBuilder private func thumbnail(of job: SiteJob) -> HTML {
        if let url = job.latest?.thumbnailURL { Tag.img(.src(url), .alt(""), .loading("lazy")) }
    }
}

extension SiteJob {
    @HTMLBuilder fileprivate var badges: HTML {
        let missing = checklist.count { $0.reportID == nil }
        let shots = missing.counting("shot")
        if waiting > 0 { Tag.span("badge waiting") { localized("\(waitingCount) to review") } }
        if isOpen, missing > 0 { badge(localized("\(shots) to take")) }
        if let crew { badge(crew.name) }
        if !isOpen { badge(localized("Closed")) }
        if !isConfirmed { badge(localized("Not confirmed")) }
    }

    var waitingCount: String { waiting < Self.maxWaiting ? "\(waiting)" : "\(Self.maxWaiting - 1)+" }
}
