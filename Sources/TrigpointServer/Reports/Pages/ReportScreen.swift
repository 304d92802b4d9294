import HTML
import TrigpointAPI

struct ReportScreen {
    let dossier: Dossier
    let events: [Event]
    let findings: [Photo.ID: [Finding]]
    let conversation: Conversation
    let cleanUp: CleanUpParts
    let mayChange: Bool
    let mayMove: Bool
    /// The review that was sent, if it was refused.
    let sent: Form

    private var project: Project { dossier.project }
    private var report: Report { dossier.report }
    private var mayEdit: Bool {
        mayChange && report.deletedAt == nil && !project.holds(report) && !project.locks(report)
    }
    private var mayRetouch: Bool { mayEdit && project.isPublic }

    var screen: Screen {
        var screen = Screen(report.headline, .wide, in: (project, .photos)) {
            pageHeading(report.headline, lead: dossier.byline) { actions }
            if report.deletedAt != nil {
                Tag.p("callout") { say("This report is in the bin. Only its author and reviewers see it.") }
            }
            if let withheld = report.withheld, withheld != .after {
                Tag.p("callout") { say("\(withheld.label). Only its author and reviewers see it.") }
            }
            releaseNotice(for: report, in: project, seesAll: mayChange || project.grants(.viewer))
            if let problem = sent.problem, problem.field ?? "photo" == "photo" {
                Tag.p("alert", .role("alert")) { problem.detail }
            }
            if mayChange { dossier.outcome { if !project.grants(.reviewer) { authorsForm } } }
            if report.locked == true { Tag.p("muted") { Problem.locked.translated.detail } }
            cleanUp.lead
            Tag.div("report") {
                Tag.div("report-photos") {
                    if report.photos.isEmpty {
                        emptyState(say("No photo"), say("This report was imported without one."))
                    }
                    // Strangers have seen all there is of the first photo above.
                    for (index, photo) in report.photos.enumerated()
                    where index > 0 || report.afterPhotos == nil || photo.originalURL != nil {
                        figure(photo, number: index + 1)
                    }
                }
                Tag.aside("report-side", .aria("label", say("About this report"))) {
                    Tag.div("report-lead") {
                        detailPanel
                        cleanUp.panels
                        if report.after == nil { conversation.html }
                        if project.grants(.reviewer) { panel("Review") { reviewForm } }
                    }
                    placePanel
                    if !events.isEmpty {
                        panel("History") { timeline(events, in: project, quoting: dossier.reviews(behind: events)) }
                    }
                    if project.grants(.owner), let author = report.author { author.erasureLink(in: project) }
                }
            }
            if mayRetouch { blackoutEditor }
        }
        screen.preview = LinkPreview(of: report, in: project)
        return screen.annotatable
    }

    private func url(_ page: PathTemplate) -> String { page.url(project, Argument(.report, report.id)) }

    @HTMLBuilder private var actions: HTML {
        if project.grants(.viewer), report.deletedAt == nil {
            Tag.a("button", .href(Pages.mail.url(project, Argument(.reports, ReportSelection([report.id]))))) {
                "E-mail"
            }
        }
        if mayChange, report.deletedAt != nil {
            actionButton(say("Restore"), to: url(Pages.restoreReport), style: "primary")
        } else if mayEdit {
            Tag.a("button", .href(url(Pages.editReport))) { say("Edit") }
            if project.lets(delete: report) {
                actionButton(say("Delete"), to: url(Pages.deleteReport), style: "danger")
            }
        }
    }

    @HTMLBuilder private var authorsForm: HTML {
        if report.status == project.settings.review?.rejected, report.deletedAt == nil, !project.holds(report) {
            reviewControls.html(label: "Once it is corrected, say what changed", offering: [.reopen]) { _ in
                "Send for review again"
            }
        }
    }

    @HTMLBuilder private var reviewForm: HTML {
        if report.deletedAt == nil || sent.problem != nil {
            reviewControls.html(offering: dossier.openActions)
        } else {
            Tag.p("muted") { "Restore the report to review it." }
        }
    }

    private var reviewControls: ReviewForm { ReviewForm(url: url(Pages.reviewReport), report: report, sent: sent) }

    private func figure(_ photo: Photo, number: Int) -> HTML {
        let facts = photo.capture.map { CaptureFacts(capture: $0, arrival: report.createdAt) }
        return Tag.figure("report-photo") {
            dossier.picture(photo, number: number)
            if mayRetouch || photo.publicCopy != nil { publicCopyTools(photo, in: project, isEditable: mayRetouch) }
            if let original = photo.originalURL {
                Tag.figcaption {
                    Tag.header {
                        Tag.h2 { photo.fileName ?? say("Photo \(number)") }
                        Tag.div("actions") {
                            if report.deletedAt == nil {
                                Tag.a("button", .href(project.exportURL(.pdf, Argument(.photo, photo.id)))) { "PDF" }
                            }
                            Tag.a("button", .href(original)) { say("Download original") }
                        }
                    }
                    if let signature = photo.signature {
                        SignatureNote(signature: signature, method: photo.capture?.method).html
                    }
                    for warning in facts?.warnings ?? [] { Tag.p("callout") { warning } }
                    findingList(findings[photo.id] ?? [], in: project)
                    factList((facts?.all ?? []) + photo.fileFacts)
                }
            }
        }
    }

    private var rounding: String? {
        mayChange || project.grants(.viewer) ? nil : project.community.roundingM.map { say("rounded to \($0) m") }
    }

    private var postFacts: [Fact?] {
        func linked(_ label: String, _ value: String, _ markup: HTML) -> Fact? {
            var fact = Fact(label, value)
            fact?.markup = markup
            return fact
        }
        let licence = report.licence ?? (project.has(.licences) ? .reserved : nil)
        return [
            report.author.flatMap { project.has(.feed) ? linked(say("By"), $0.name, $0.link(in: project)) : nil },
            report.place.flatMap { place in
                linked(
                    say("At"), place.name,
                    Tag.a(.href(Pages.place.url(project, Argument(.place, place.id)))) { place.name })
            }, licence.flatMap { linked(say("Licence"), $0.name, $0.link) },
        ]
    }

    private var placePanel: HTML {
        panel(say("Place")) {
            if let position = report.position {
                let headings = report.photos.compactMap(\.capture?.heading).map { String($0) }
                Tag.div(
                    "map small-map", .data("place", "\(position.latitude),\(position.longitude)"),
                    .data("headings", headings.joined(separator: ",")), .role("region"),
                    .aria("label", say("Map of the place")))
                factList([
                    Fact(say("Position"), position.readable, source: rounding ?? report.positionSource?.readable),
                    Fact(say("Town"), report.town?.readable),
                ])
            } else {
                Tag.p("muted") { say("Its photos do not say where they were taken, so this report is not on the map.") }
                if mayEdit, mayMove {
                    Tag.div("actions") {
                        Tag.a("button primary", .href(url(Pages.editReport))) { say("Pin it on the map") }
                    }
                }
            }
        }
    }

    private var detailPanel: HTML {
        let taken = Fact(taken: report.takenLocal, offset: report.utcOffset, source: report.utcOffsetSource)
        // Members read the time under each photo.
        let general = [
            project.grants(.viewer) ? nil : taken,
            project.settings.statuses.count > 1 ? Fact(say("Status"), report.status.asLabel.translatedWord) : nil,
            project.grants(.viewer) && dossier.form.name != Preset.formName
                ? Fact("Content type", dossier.form.name) : nil, report.task?.fact(in: project),
        ]
        return panel(say("Details")) {
            dossier.descriptionAndVoiceNote
            factList(postFacts + dossier.valueFacts + general + cleanUp.facts)
        }
    }
}
