import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// One job: its timeline, map, checklist, crew and galleries.
struct JobScreen {
    let job: SiteJob
    let listing: ReportListing
    let reports: FeatureCollection<Report>
    let crew: Crew?
    /// Nil for someone who may not see their links.
    let galleries: [ClientGallery]?
    let today: CalendarDate

    private var project: Project { listing.project }
    private var isOffice: Bool { project.grants(.reviewer) }
    private var id: Argument { Argument(.siteJob, job.id) }

    var screen: Screen {
        Screen(job.label, .wide, in: (project, .jobs)) {
            pageHeading(
                job.label,
                lead: [job.client, job.address, job.isOpen ? "" : localized("Closed")].compactMap(\.nonEmpty).joined(
                    separator: " · "
                ).nonEmpty
            ) {
                if isOffice { Tag.a("button", .href(job.url(Pages.editJob, in: project))) { localized("Edit") } }
                Tag.a("button", .href(Pages.progressReport.url(project, id))) { localized("Progress report") }
                if isOffice {
                    Tag.a("button primary", .href(Pages.newGallery.url(project, id))) {
                        localized("Share with the client")
                    }
                }
            }
            if !job.isConfirmed, isOffice {
                Tag.p("callout") {
                    localized("A report came with this number, which no job had.")
                    " "
                    Tag.a(.href(job.url(Pages.editJob, in: project))) { localized("Confirm the job") }
                    " · "
                    Tag.a(.href(job.url(Pages.mergeJob, in: project))) { localized("Merge it into another job") }
                }
            }
            if job.waiting > 0, project.offers(.review) {
                Tag.p("callout") {
                    localized("Waiting for review: \(job.waitingCount). The client sees photos once they are approved.")
                    " "
                    Tag.a(.href(Pages.workList.url(project, id))) { localized("Review them") }
                }
            }
            Tag.div("job-page") {
                Tag.section(.aria("label", localized("Timeline"))) {
                    Tag.div(.data("results")) { timeline }
                    listing.bulkActionBar
                }
                Tag.aside("stack", .aria("label", localized("About this job"))) {
                    map
                    if !job.checklist.isEmpty { checklist }
                    documentPanel(
                        job.documents, of: .job(job.id), in: project, mayAdd: isOffice && project.offers(.attach))
                    crewPanel
                    if let galleries {
                        panel(localized("Client galleries")) { galleryRows(galleries, in: project, today: today) }
                    }
                    if let client = job.client.nonEmpty { clientPanel(client) }
                    if isOffice, let numbers = job.formerNumbers?.joined(separator: ", ").nonEmpty {
                        panel(
                            localized("Former numbers"),
                            lead: localized("Reports that come with one of these are filed here: \(numbers).")
                        ) {
                            actionButton(
                                localized("Release these numbers"), to: job.url(Pages.forgetJobNumbers, in: project),
                                confirm:
                                    localized(
                                        "Let other jobs use these numbers? Wait until every crew’s phone has been online, or its photos can reach the wrong client."
                                    )
                            )
                        }
                    }
                    if isOffice { officeActions }
                }
            }
        }
    }

    @HTMLBuilder private var timeline: HTML {
        if reports.features.isEmpty {
            emptyState(
                localized("No reports yet"),
                job.position == nil && job.outline == nil
                    ? localized("Give the job a position, and the field app proposes it to a crew that is there.")
                    : localized("The field app proposes this job to a crew that is there."))
        } else {
            Tag.div("result-summary") {
                Tag.a(.href(listing.url { $0.view = .grid })) { localized("Search and filter these reports") }
                if let count = job.documents?.count { Tag.a(.href("#documents")) { count.counting("document") } }
                Tag.a("export-link", .href(Pages.export.url(project, id))) { localized("Export") }
            }
            listing.days(reports.features, newestFirst: true)
            nextPageLink(Pages.job, cursor: reports.nextCursor, [Argument(.project, project.slug), id])
        }
    }

    private var map: HTML {
        let place = job.position?.position ?? job.outline?.outline?.rings.first?.points.first
        let pins = reports.features.compactMap { report in
            report.position.map { position in
                // One photo that was filed here by mistake must not zoom the map out.
                MapScene.Pin(
                    latitude: position.latitude, longitude: position.longitude,
                    heading: report.photos.first?.trueHeading, accuracy: nil, label: "",
                    link: report.url(in: project), framed: place.map { $0.distance(to: position) < 2000 } ?? true)
            }
        }
        return MapScene(area: job.outline, point: job.outline == nil ? job.position : nil, pins: pins).html(
            label: localized("Map of the job and its reports"))
    }

    private var checklist: HTML {
        let taken = job.checklist.count { $0.reportID != nil }
        return panel(localized("Required shots"), lead: localized("\(taken) of \(job.checklist.count) taken")) {
            Tag.ul("checklist") {
                for shot in job.checklist {
                    Tag.li(.data("done", shot.reportID.map { _ in "" })) {
                        if let report = shot.reportID {
                            Tag.a(.href(Pages.report.url(project, Argument(.report, report)))) { shot.name }
                        } else {
                            shot.name
                        }
                    }
                }
            }
        }
    }

    private func clientPanel(_ client: String) -> HTML {
        let all = Argument(.client, client)
        return panel(localized("All jobs of \(client)")) {
            Tag.div("actions") {
                Tag.a("button", .href(Pages.progressReport.url(project, all))) { localized("One PDF for all") }
                if isOffice {
                    Tag.a("button", .href(Pages.newGallery.url(project, all))) { localized("One link for all") }
                }
            }
        }
    }

    private var crewPanel: HTML {
        panel(job.crew.map { localized("Crew: \($0.name)") } ?? localized("Crew")) {
            Tag.p("muted") {
                crew.map {
                    $0.members.map(\.shownName).joined(separator: ", ").nonEmpty
                        ?? localized("Nobody is in this crew yet.")
                } ?? localized("No crew has this job.")
            }
        }
    }

    private var officeActions: HTML {
        Tag.div("actions") {
            actionButton(
                job.isOpen ? localized("Close the job") : localized("Reopen the job"),
                to: Pages.jobState.url(project, id, Argument(.jobState, job.isOpen ? .closed : .open)))
            Tag.a("button", .href(job.url(Pages.mergeJob, in: project))) { localized("Merge") }
            if job.latest == nil {
                actionButton(
                    localized("Delete"), to: job.url(Pages.deleteJob, in: project), style: "danger",
                    confirm: localized("Delete this job? Its galleries stop working, and its documents are erased."))
            }
        }
    }
}
