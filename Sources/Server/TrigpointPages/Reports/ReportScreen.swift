import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

struct ReportScreen {
    let detail: ReportDetail
    let events: [Event]
    let findings: [Photo.ID: [Finding]]
    let conversation: ReactionsSection
    let cleanUp: CleanUpParts
    let updates: UpdatesSection
    let recognised: RecognisedParts
    let areEntriesClosed: Bool
    let mayChange: Bool
    let mayMove: Bool
    /// The submitted review form, if saving it failed.
    let sent: Form

    private var project: Project { detail.project }
    private var report: Report { detail.report }
    private var mayEdit: Bool {
        mayChange && report.deletedAt == nil && !project.isHeldByTask(report) && !project.isLocked(report)
    }
    private var mayRetouch: Bool {
        mayEdit && (project.isPublic || project.has(.hideFaces)) && (project.grants(.reviewer) || !areEntriesClosed)
    }

    var screen: Screen {
        var screen = Screen(heading, .wide, in: (project, .reports)) {
            pageHeading(heading, lead: detail.byline) { actions }
            if report.deletedAt != nil {
                Tag.p("callout") { localized("This report is in the bin. Only its author and reviewers see it.") }
            }
            if let withheld = report.withheld, withheld != .after {
                Tag.p("callout") { localized("\(withheld.label). Only its author and reviewers see it.") }
            }
            if let reason = report.removalReason { quotation(reason) }
            releaseNotice(for: report, in: project, seesAll: mayChange || project.grants(.viewer))
            if let problem = sent.problem, problem.field ?? "photo" == "photo" {
                Tag.p("alert", .role("alert")) { problem.detail }
            }
            if mayChange { detail.outcome { if !project.grants(.reviewer) { authorsForm } } }
            if report.locked == true { Tag.p("muted") { Problem.locked.translated.detail } }
            cleanUp.lead
            Tag.div("report") {
                Tag.div("report-photos") {
                    if report.photos.isEmpty {
                        emptyState(localized("No photo"), localized("This report came without one."))
                    }
                    // The before-and-after pair above shows the first photo. Repeat it only to offer its original.
                    for (index, photo) in report.photos.enumerated()
                    where index > 0 || report.afterPhotos == nil || photo.originalURL != nil {
                        figure(photo, number: index + 1)
                    }
                }
                Tag.aside("report-side", .aria("label", localized("About this report"))) {
                    detailPanel
                    if project.grants(.reviewer), awaitsDecision { reviewPanel }
                    placePanel
                    documentPanel(
                        report.documents, of: .report(report.id), in: project,
                        mayAdd: mayEdit && project.offers(.attach))
                    cleanUp.panels
                    updates.html
                    if report.after == nil { conversation.html }
                    if project.grants(.reviewer), !awaitsDecision { reviewPanel }
                    if !events.isEmpty {
                        panel(localized("History")) {
                            timeline(events, in: project, quoting: detail.reviews(behind: events))
                        }
                    }
                    if project.grants(.owner), let author = report.author { author.erasureLink(in: project) }
                }
            }
            if mayRetouch { blackoutEditor }
        }
        screen.preview = LinkPreview(of: report, in: project)
        return screen.withAnnotationEditor
    }

    /// A resident's report seldom has a title, so it is headed by what and where it is.
    private var heading: String {
        guard project.handlesReports, report.title.isEmpty, let place = report.locality else { return report.headline }
        return "\(report.shortName(among: [detail.form])) · \(place)"
    }

    private func url(_ page: PathTemplate) -> String { page.url(project, Argument(.report, report.id)) }

    @HTMLBuilder private var actions: HTML {
        if project.acceptsAnonymousReports, project.role == nil, !mayChange, report.withheld == nil,
            report.deletedAt == nil, project.settings.isOpen(report.status)
        {
            stillThereButton(for: report, in: project)
        }
        if project.grants(.viewer), report.deletedAt == nil {
            Tag.a("button", .href(Pages.mail.url(project, Argument(.reports, ReportSelection([report.id]))))) {
                localized("E-mail")
            }
        }
        if mayChange, report.deletedAt != nil {
            actionButton(localized("Restore"), to: url(Pages.restoreReport), style: "primary")
        } else if mayEdit {
            if !areEntriesClosed { Tag.a("button", .href(url(Pages.editReport))) { localized("Edit") } }
            if project.grants(.reviewer) || project.offers(.seeJobs) {
                Tag.a("button", .href(Pages.moveReports.url(project, Argument(.reports, ReportSelection([report.id])))))
                { localized("Move") }
            }
            if project.lets(delete: report) {
                actionButton(localized("Move to bin"), to: url(Pages.deleteReport), style: "danger")
            }
        }
    }

    @HTMLBuilder private var authorsForm: HTML {
        if report.status == project.settings.review?.rejected, report.deletedAt == nil, !project.isHeldByTask(report) {
            reviewControls.html(label: localized("Once it is corrected, say what changed"), offering: [.reopen]) { _ in
                localized("Send for review again")
            }
        }
    }

    private var awaitsDecision: Bool { report.status == project.settings.waitingStatus || sent.problem != nil }

    private var reviewPanel: HTML {
        panel(project.settings.review == nil ? localized("Notes and messages") : localized("Review")) {
            if report.deletedAt == nil { report.jobNotice(in: project) }
            if report.deletedAt == nil || sent.problem != nil {
                reviewControls.html(offering: detail.availableActions)
            } else {
                Tag.p("muted") { localized("Restore the report to review it.") }
            }
        }
    }

    private var reviewControls: ReviewForm { ReviewForm(url: url(Pages.reviewReport), report: report, sent: sent) }

    private func figure(_ photo: Photo, number: Int) -> HTML {
        Tag.figure("report-photo") {
            detail.picture(photo, number: number)
            if mayRetouch || photo.publicCopy != nil { publicCopyTools(photo, in: project, isEditable: mayRetouch) }
            PhotoCaption(
                photo: photo, number: number, detail: detail, findings: findings[photo.id] ?? [], recognised: recognised
            ).html
        }
    }

    private var rounding: String? {
        mayChange || project.grants(.viewer) ? nil : project.community.roundingM.map { localized("rounded to \($0) m") }
    }

    private var postFacts: [Fact?] {
        func linked(_ label: String, _ value: String, to url: String?) -> Fact? {
            var fact = Fact(label, value)
            if let url { fact?.links = [Fact.Link(text: value, url: url)] }
            return fact
        }
        let author = project.has(.feed) ? report.author?.name : nil
        let licence = report.licence ?? (project.has(.licences) ? .reserved : nil)
        var licenceFact = licence.flatMap { linked(localized("Licence"), $0.name.translatedWord, to: $0.url) }
        if licenceFact?.links.isEmpty == false { licenceFact?.links[0].relation = "license noreferrer" }
        return [
            report.job.flatMap {
                linked(localized("Job"), $0.label, to: Pages.job.url(project, Argument(.siteJob, $0.id)))
            },
            Fact(localized("Required shot"), report.shot),
            author.flatMap { linked(localized("By"), $0, to: Pages.person.url(project, Argument(.user, $0))) },
            report.place.flatMap {
                linked(localized("At"), $0.name, to: Pages.place.url(project, Argument(.place, $0.id)))
            },
            licenceFact,
        ]
    }

    private var placePanel: HTML {
        panel(localized("Place")) {
            if let position = report.position {
                let headings = report.photos.compactMap { $0.capture?.trueHeading(near: report.position) }.map {
                    String($0)
                }
                Tag.div(
                    "map small-map", .data("place", "\(position.latitude),\(position.longitude)"),
                    .data("zoom", project.handlesReports ? "16" : nil),
                    .data("headings", headings.joined(separator: ",")), .role("region"),
                    .aria("label", localized("Map of the place")))
                factList([
                    Fact(localized("Position"), position.readable, source: rounding ?? report.positionSource?.readable),
                    Fact(
                        localized("Address"), report.address,
                        source: report.address.map { _ in "© OpenStreetMap contributors" }),
                    Fact(localized("Ward"), report.ward), Fact(localized("Town"), report.town?.readable),
                ])
            } else {
                Tag.p("muted") {
                    localized("Its photos do not say where they were taken, so this report is not on the map.")
                }
                if mayEdit, mayMove {
                    Tag.div("actions") {
                        Tag.a("button primary", .href(url(Pages.editReport))) { localized("Pin it on the map") }
                    }
                }
            }
        }
    }

    private var detailPanel: HTML {
        let general = [
            Fact(localized("Taken"), report.takenLocal?.readable(source: report.utcOffsetSource)),
            project.settings.statuses.count > 1 ? Fact(localized("Status"), report.status.asLabel.translatedWord) : nil,
            project.grants(.viewer) && detail.form.name != Preset.formName
                ? Fact(localized("Content type"), detail.form.name) : nil, report.task?.fact(in: project),
        ]
        return panel(localized("Details")) {
            detail.descriptionAndVoiceNote
            // The job’s own line has its number.
            let values = detail.valueFacts.filter {
                report.job == nil || $0?.label != detail.form[SiteJob.field]?.shownTitle
            }
            factList(postFacts + values + general + updates.facts + cleanUp.facts)
            if mayEdit, !areEntriesClosed { recognised.suggestions }
        }
    }
}
