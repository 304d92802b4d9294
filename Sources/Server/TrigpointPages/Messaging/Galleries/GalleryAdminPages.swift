import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Pages {
    static let galleries: PathTemplate = "\(prefix: project)/galleries"
    static let newGallery: PathTemplate = "\(prefix: project)/new-gallery"
    static let gallerySettings: PathTemplate = "\(prefix: galleries)/\(.gallery)"
    static let replaceGalleryLink: PathTemplate = "\(prefix: gallerySettings)/new-link"
    static let resumeGalleryLink: PathTemplate = "\(prefix: gallerySettings)/resume"
    static let revokeGallery: PathTemplate = "\(prefix: gallerySettings)/revoke"
}

extension PageRoutes {
    /// Adds the pages on which the office makes and revokes clients' galleries.
    mutating func addGalleryAdminPages(_ services: Services) {
        let galleries = services.galleries
        @Sendable func galleryForm(_ context: PageContext, _ form: Form) async throws -> GalleryForm {
            try await GalleryForm(
                form: form, project: services.projects.project(context.slug, as: context.caller, needing: .reviewer),
                fields: services.forms.forms(of: context.slug, as: context.caller).forms.distinctFields)
        }
        @Sendable func screen(of gallery: ClientGallery, _ context: PageContext, _ form: Form) async throws -> Screen {
            try await galleryForm(context, form).screen(
                for: gallery, of: galleries.selection(of: gallery, in: context.slug, as: context.caller))
        }
        addScreen(Pages.galleries) { context, _ in
            let page = try await galleries.galleries(in: context.slug, of: nil, context.page, as: context.caller)
            let project = try await services.projects.project(context.slug, as: context.caller)
            return Screen(localized("Client galleries"), in: (project, project.has(.jobs) ? .jobs : .reports)) {
                pageHeading(
                    localized("Client galleries"),
                    lead:
                        localized(
                            "Each is a secret link to approved photos. Make one on a job’s page, or under Export for any filter."
                        )
                )
                Tag.div("panel") {
                    galleryRows(page.items, in: project, today: project.zone.localTime(at: services.clock()).date)
                }
                nextPageLink(Pages.galleries, cursor: page.nextCursor, [Argument(.project, project.slug)])
            }
        }
        addScreen(Pages.newGallery) { context, form in
            try await galleryForm(context, form).newScreen(
                for: services.siteJobs.selection(context.filter, in: context.slug, as: context.caller),
                job: services.siteJobs.job(namedBy: context.filter, in: context.slug, as: context.caller))
        } onSubmit: { context, form in
            let draft = try await galleryForm(context, form).draft(filter: context.filter)
            let gallery = try await galleries.create(draft, in: context.slug, as: context.caller).value
            return context.show(try await screen(of: gallery, context, Form()))
        }
        addScreen(Pages.gallerySettings) { context, form in
            try await screen(
                of: galleries.gallery(context.path(.gallery), in: context.slug, as: context.caller), context, form)
        } onSubmit: { context, form in
            _ = try await galleries.edit(
                context.path(.gallery), in: context.slug, galleryForm(context, form).edit(), as: context.caller)
            return context.redirect(to: Pages.gallerySettings, notice: .saved)
        }
        addForm(Pages.replaceGalleryLink) { context, _ in
            let gallery = try await galleries.edit(
                context.path(.gallery), in: context.slug, GalleryEdit(replacesLink: true), as: context.caller)
            return context.show(try await screen(of: gallery, context, Form()))
        }
        addForm(Pages.resumeGalleryLink) { context, _ in
            _ = try await galleries.edit(
                context.path(.gallery), in: context.slug, GalleryEdit(resumesLink: true), as: context.caller)
            return context.redirect(to: Pages.gallerySettings, notice: .saved)
        }
        addForm(Pages.revokeGallery) { context, _ in
            try await galleries.revoke(context.path(.gallery), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.galleries, notice: .revoked)
        }
    }
}

@HTMLBuilder func galleryRows(_ galleries: [ClientGallery], in project: Project, today: CalendarDate) -> HTML {
    if galleries.isEmpty { Tag.p("muted") { localized("No client has a link yet.") } }
    Tag.ul("rows") {
        for gallery in galleries {
            let end =
                switch gallery.linkState {
                case .paused: localized("Its client has changed, or its maker has left")
                case .missing: localized("Needs a new link")
                default:
                    gallery.expiresOn.map {
                        $0 < today ? localized("Ended on \($0.readable)") : localized("Until \($0.readable)")
                    }
                        ?? localized("No end date")
                }
            listRow(
                gallery.name,
                detail: [
                    project.has(.jobs) ? gallery.audience : nil,
                    gallery.job?.label == gallery.name ? nil : gallery.job?.label, end,
                ].compactMap(\.self).joined(
                    separator: " · "),
                actions: {
                    if gallery.linkState == .paused { Tag.span("badge waiting") { localized("Paused") } }
                    Tag.a(
                        "button", .href(Pages.gallerySettings.url(project, Argument(.gallery, gallery.id))),
                        .aria("label", localized("Manage \(gallery.name)"))
                    ) { localized("Manage") }
                })
        }
    }
}

extension ClientGallery {
    fileprivate var audience: String? {
        job == nil ? localized("Several jobs") + (clients.map { ": " + $0.joined(separator: ", ") } ?? "") : job?.client
    }
}
