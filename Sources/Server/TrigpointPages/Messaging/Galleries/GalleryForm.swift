import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The form that decides what a client's gallery shows.
struct GalleryForm {
    private static let fieldPrefix = "shows."

    let form: Form
    let project: Project
    let fields: [FormField]

    func edit() throws(Problem) -> GalleryEdit {
        GalleryEdit(
            name: form["name"], expiresOn: .set(try form.optional("expires_on")), fields: form.ticked(Self.fieldPrefix),
            showsNotes: form["shows_notes"] == "true",
            showsMarks: form["shows_marks"] == "true", showsVideos: form["shows_videos"] == "true",
            allowsDownloads: !form["downloads"].isEmpty,
            stampsDownloads: form["downloads"] == "stamped")
    }

    func draft(filter: ReportFilter) throws(Problem) -> GalleryDraft {
        let values = try edit()
        return try GalleryDraft(
            id: form.optional("id"), name: form["name"], filter: filter.queryString,
            expiresOn: form.optional("expires_on"), fields: values.fields,
            showsNotes: values.showsNotes, showsMarks: values.showsMarks, showsVideos: values.showsVideos,
            allowsDownloads: values.allowsDownloads,
            stampsDownloads: values.stampsDownloads)
    }

    func newScreen(for chosen: ClientSelection, job: SiteJob?) -> Screen {
        let filter = chosen.filter
        let form = form.prefilled([
            "id": ClientGallery.ID().description, "name": job?.label ?? filter.client ?? project.name,
        ])
        return Screen(localized("Share with a client"), in: (project, job == nil ? .reports : .jobs)) {
            pageHeading(
                localized("Share with a client"),
                lead: selection(job: job?.summary, filter: filter) + " "
                    + localized("The client needs no account."))
            if job == nil, project.has(.jobs) { chosen.notice }
            if !project.has(.hideFaces) {
                Tag.p("muted") {
                    localized(
                        "The client sees faces and number plates, unless an owner has them hidden under Settings.")
                }
            }
            Tag.div("panel") {
                form.post(
                    to: Pages.newGallery.filled(with: [Argument(.project, project.slug)] + filter.arguments),
                    button: localized("Make the link")
                ) {
                    form.hidden("id")
                    controls(of: form)
                }
            }
        }
    }

    func screen(for gallery: ClientGallery, of chosen: ClientSelection) -> Screen {
        let id = Argument(.gallery, gallery.id)
        let stored = [
            "name": gallery.name, "expires_on": gallery.expiresOn?.description ?? "",
            "shows_notes": String(gallery.showsNotes), "shows_marks": String(gallery.showsMarks),
            "shows_videos": String(gallery.showsVideos),
            "downloads": !gallery.allowsDownloads ? "" : gallery.stampsDownloads ? "stamped" : "plain",
        ]
        let form = form.prefilled(gallery.fields.reduce(into: stored) { $0[Self.fieldPrefix + $1] = "true" })
        return Screen(gallery.name, in: (project, gallery.job == nil ? .reports : .jobs)) {
            pageHeading(gallery.name, lead: selection(job: gallery.job, filter: chosen.filter)) {
                Tag.a(
                    "button", .href(Pages.clientGallery.filled(with: Argument(.secret, gallery.id.description))),
                    .targetBlank
                ) { localized("See it as the client") }
                actionButton(
                    localized("Revoke"), to: Pages.revokeGallery.url(project, id), style: "danger",
                    confirm: localized("Revoke this link? It stops working at once, for everyone who has it."))
            }
            if gallery.job == nil, project.has(.jobs) { chosen.notice }
            Tag.div("panel") { link(of: gallery) }
            panel(localized("What it shows")) {
                form.post(to: Pages.gallerySettings.url(project, id), button: localized("Save")) { controls(of: form) }
            }
        }
    }

    @HTMLBuilder private func link(of gallery: ClientGallery) -> HTML {
        let id = Argument(.gallery, gallery.id)
        let replacement = actionButton(
            localized("Replace the link"), to: Pages.replaceGalleryLink.url(project, id),
            confirm: localized("Make a new link? The old one stops working at once."))
        if let url = gallery.url {
            copyableSecret(
                url, label: localized("The client’s link"),
                advice:
                    localized(
                        "Copy it now: it will not be shown again. Anyone who has it sees these photos, and nothing else."
                    )
            )
        } else if gallery.linkState == .missing {
            Tag.p("callout") {
                localized("This gallery came with the project’s archive, and has no link on this server yet.")
            }
            actionButton(localized("Make a link"), to: Pages.replaceGalleryLink.url(project, id))
        } else if gallery.linkState == .paused {
            Tag.p("callout") {
                localized(
                    "The link is paused, because the job has another client or because whoever made the link is no longer a reviewer here. They may still have it."
                )
                    + " "
                localized(
                    "Send the client a new link, or resume this one if that person may go on seeing these photos.")
            }
            Tag.div("actions") {
                replacement
                actionButton(localized("Resume the link"), to: Pages.resumeGalleryLink.url(project, id))
            }
        } else {
            Tag.p("muted") {
                localized("The link was shown once, when it was made. If it is lost or has spread, replace it.")
            }
            replacement
        }
    }

    private func selection(job: JobSummary?, filter: ReportFilter) -> String {
        var rest = filter
        (rest.job, rest.client) = (nil, nil)
        let others = rest.arguments.compactMap { argument in argument.text.map { "\(argument.name)=\($0)" } }
        let isReviewed = project.settings.review != nil
        let scope =
            switch (job?.label ?? filter.client, isReviewed) {
            case (let label?, true): localized("It shows the approved photos of \(label), new ones too.")
            case (let label?, false): localized("It shows the photos of \(label), new ones too.")
            case (nil, true): localized("It shows the approved photos of the whole project, new ones too.")
            case (nil, false): localized("It shows the photos of the whole project, new ones too.")
            }
        let filters = others.joined(separator: ", ")
        return others.isEmpty ? scope : scope + " " + localized("They must match \(filters).")
    }

    @HTMLBuilder private func controls(of form: Form) -> HTML {
        let offered = fields.filter { !$0.isPrivate && project.privateFields?.contains($0.key) != true }
        form.input("name", localized("Page heading"), .required())
        form.input(
            "expires_on", localized("Last day"), help: localized("Leave empty to keep the link until you revoke it."),
            .type("date"))
        Tag.fieldset("check-group") {
            Tag.legend { localized("Besides each photo’s title and date, show") }
            form.checkbox("shows_notes", localized("The crew’s notes"))
            form.checkbox("shows_marks", localized("Arrows and text drawn on photos"))
            if project.has(.attachments) || form["shows_videos"] == "true", !project.has(.hideFaces) {
                form.checkbox(
                    "shows_videos", localized("Videos, with their sound. Otherwise the client sees a still picture"))
            }
            for field in offered { form.checkbox(Self.fieldPrefix + field.key, field.shownTitle) }
        }
        form.select(
            "downloads", localized("Downloads"),
            options: [
                ("", localized("No downloads")), ("plain", localized("Copies of the photos")),
                ("stamped", localized("Copies stamped with time, position and job")),
            ])
    }
}
