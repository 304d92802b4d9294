import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let siteSettings: PathTemplate = "\(prefix: settings)/site"
    static let privacySettings: PathTemplate = "\(prefix: settings)/privacy"
    static let retention: PathTemplate = "\(prefix: settings)/retention"
}

extension PageRoutes {
    mutating func addSiteSettingsPages(_ services: Services) {
        addScreen(Pages.siteSettings) { context, form in
            let project = try await services.projects.project(context.slug, as: context.caller, needing: .owner)
            return siteScreen(
                project, try await services.letterheads.letterhead(of: context.slug, as: context.caller), form)
        } onSubmit: { context, form in
            var edit = ProjectEdit(description: form.values["description"])
            edit.site = try SiteSettings(
                colour: form["has_colour"] == "true" ? form["site.colour"] : nil,
                showsTotals: form["shows_totals"] == "true",
                showsBlackspots: form["shows_blackspots"] == "true", homeView: form.optional("home_view"),
                boundary: form.optional("site.boundary"))
            _ = try await services.projects.edit(context.slug, edit, as: context.caller)
            if let firm = form.values["firm"] {
                _ = try await services.letterheads.edit(
                    LetterheadEdit(firm: firm), of: context.slug, as: context.caller)
            }
            return context.redirect(to: Pages.siteSettings, notice: .saved)
        }
        let privacy: ScreenBuilder = { context, form in
            try await privacyScreen(
                services.projects.project(context.slug, as: context.caller, needing: .owner),
                services.terms.terms(of: context.slug, version: nil, as: context.caller), form)
        }
        addScreen(Pages.privacySettings, privacy) { context, form in
            let terms = Terms(
                terms: form["terms"], termsURL: form["terms_url"], privacy: form["privacy"],
                privacyURL: form["privacy_url"])
            _ = try await services.terms.publish(terms, in: context.slug, as: context.caller)
            return context.redirect(to: Pages.privacySettings, notice: .saved)
        }
        addForm(Pages.retention, on: privacy) { context, form in
            var edit = ProjectEdit()
            edit.retention = try Retention(
                detailsDays: form.optional("retention.details_days"),
                reportsDays: form.optional("retention.reports_days"))
            _ = try await services.projects.edit(context.slug, edit, as: context.caller)
            return context.redirect(to: Pages.privacySettings, notice: .saved)
        }
    }
}

private func siteScreen(_ project: Project, _ letterhead: Letterhead, _ sent: Form) -> Screen {
    let site = project.site
    let form = sent.prefilled([
        "firm": letterhead.firm, "description": project.description, "has_colour": String(site.colour != nil),
        "site.colour": site.colour ?? "#c8410b", "shows_totals": String(site.showsTotals == true),
        "shows_blackspots": String(site.showsBlackspots == true), "home_view": site.homeView?.description ?? "",
        "site.boundary": site.boundary?.description ?? "",
    ])
    return Screen(localized("Public site"), in: (project, .settings)) {
        settingsNavigation(project, current: Pages.siteSettings)
        pageHeading(
            localized("Public site"),
            lead: project.isPublic ? nil : localized("The project is private, so nobody sees this yet.")
        ) {
            if project.hasPublicSite { Tag.a("button", .href(Pages.site.url(project))) { localized("View the site") } }
            if project.isPublic { Tag.a("button", .href(Pages.poster.url(project))) { localized("Poster") } }
        }
        Tag.div("panel") {
            form.post(to: Pages.siteSettings.url(project), button: localized("Save site")) {
                form.input(
                    "firm", localized("Organisation’s name"),
                    help: localized("It heads every public page, sends the mails and names the installed app."))
                Tag.div("client-firm") {
                    if let url = letterhead.logoURL { Tag.img(.src(url), .alt(localized("The present logo"))) }
                    Tag.a(.href(Pages.letterhead.url(project))) {
                        letterhead.logoURL == nil ? localized("Add a logo") : localized("Change the logo")
                    }
                }
                form.textArea(
                    "description", localized("Introduction"),
                    help: localized("A sentence or two, at the top of the front page."))
                Tag.div("colour-choice") {
                    form.checkbox("has_colour", localized("Use our own colour"))
                    Tag.input(
                        .type("color"), .name("site.colour"), .value(form["site.colour"]),
                        .aria("label", localized("Colour")))
                }
                Tag.small {
                    localized("Buttons and links get a darker or lighter shade where they need one to be readable.")
                }
                if project.has(.cleanUps) {
                    form.checkbox("shows_totals", localized("Show the totals"))
                    if project.community.roundingM == nil {
                        form.checkbox("shows_blackspots", localized("Show the blackspots"))
                    }
                }
                Tag.h2 { localized("Your area") }
                Tag.div("form needs-script") {
                    Tag.div(
                        "map pin-map", .data("chooses-view"), .data("clusters", API.clusters.path.url(project)),
                        .role("region"), .aria("label", localized("Map for the home view")))
                    Tag.div("actions") {
                        Tag.button("button", .type("button"), .data("takes-view")) {
                            localized("Use this as the home view")
                        }
                    }
                }
                form.input(
                    "home_view", localized("Home view"),
                    help:
                        localized(
                            "The area that maps show first, as west,south,east,north in degrees. Leave it empty to follow the reports."
                        )
                )
                form.select(
                    "site.boundary", localized("The public may report"),
                    help:
                        localized(
                            "Import your real boundary or your wards under Areas. While there are none, nobody is turned away."
                        ),
                    options: [
                        ("", localized("Anywhere")),
                        (Boundary.areas.description, localized("Only inside the project’s areas")),
                        (Boundary.homeView.description, localized("Only inside the home view")),
                    ])
            }
        }
    }
}

private func privacyScreen(_ project: Project, _ terms: Terms, _ sent: Form) -> Screen {
    let form = sent.ifSent(with: "terms").prefilled([
        "terms": terms.terms ?? "", "terms_url": terms.termsURL ?? "", "privacy": terms.privacy ?? "",
        "privacy_url": terms.privacyURL ?? "",
    ])
    let retention = project.settings.retention
    let periods = sent.ifSent(with: "retention.details_days").prefilled([
        "retention.details_days": retention?.detailsDays.map(String.init) ?? "",
        "retention.reports_days": retention?.reportsDays.map(String.init) ?? "",
    ])
    return Screen(localized("Terms and privacy"), in: (project, .settings)) {
        settingsNavigation(project, current: Pages.privacySettings)
        pageHeading(
            localized("Terms and privacy"),
            lead: localized("People accept these before they join or report. Each change makes a new version.")
        ) {
            Tag.a("button", .href(Pages.terms.url(project))) { localized("View the page") }
            Tag.a("button", .href(Pages.dataRequest.url(project))) { localized("Answer a request") }
        }
        Tag.div("panel") {
            form.post(to: Pages.privacySettings.url(project), button: localized("Publish")) {
                form.textArea("terms", localized("Terms"))
                form.input("terms_url", localized("Link to your full terms"), .type("url"))
                form.textArea(
                    "privacy", localized("Privacy notice"),
                    help: localized("Say who you are, why you keep the data, and whom to ask about it."))
                form.input("privacy_url", localized("Link to your full privacy notice"), .type("url"))
            }
        }
        if project.handlesReports {
            panel(
                localized("Retention"),
                lead:
                    localized(
                        "Days after a report is closed. Leave a box empty to keep it. The dashboard still counts what is erased."
                    )
            ) {
                Tag.form(
                    "form", .method("post"), .action(Pages.retention.url(project)),
                    .data(
                        "confirm",
                        localized(
                            "Whatever has been closed for longer is erased for good within the hour. Save these periods?"
                        ))
                ) {
                    Tag.div("field-row") {
                        periods.input(
                            "retention.details_days", localized("Erase the reporter’s details"),
                            help: localized("Who sent it, their address and additions, and private fields."),
                            .type("number"))
                        periods.input(
                            "retention.reports_days", localized("Erase the whole report"),
                            help: localized("Also its text, position and photos."), .type("number"))
                    }
                    Tag.div("actions") { Tag.button("button primary") { localized("Save periods") } }
                }
            }
        }
    }
}
