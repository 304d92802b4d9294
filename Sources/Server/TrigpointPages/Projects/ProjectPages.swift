import Foundation
import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let copyProject: PathTemplate = "\(prefix: project)/copy"
}

extension PageRoutes {
    mutating func addProjectPages(_ services: Services) {
        addScreen(Pages.newProject) { context, form in
            try newProjectScreen(form.prefilled(["preset": "inspection"]), for: context.caller.signedIn())
        } onSubmit: { context, form in
            let draft = ProjectDraft(
                slug: form["slug"], name: form["name"], preset: form["preset"], timeZone: try form.optional("time_zone")
            )
            return .redirect(to: Pages.project.url(try await services.projects.create(draft, as: context.caller)))
        }

        addScreen(Pages.copyProject) { context, form in
            copyScreen(try await services.projects.project(context.slug, as: context.caller, needing: .owner), form)
        } onSubmit: { context, form in
            let copy = try await services.projects.copy(
                context.slug, to: ProjectCopy(slug: form["slug"], name: form["name"]), as: context.caller)
            return .redirect(to: copy.frontPage)
        }

        addScreen(Pages.settings) { context, form in
            settingsScreen(
                try await services.projects.project(context.slug, as: context.caller, needing: .owner), form,
                canHideFaces: services.models.has(.detection))
        } onSubmit: { context, form in
            // Browsers do not submit unticked boxes, so a missing value means "no" only if the whole form was sent.
            let switches = form.featureSwitches
            let edit = try ProjectEdit(
                name: form.values["name"], description: form.values["description"],
                isPublic: form.optional("is_public"), timeZone: form.values["time_zone"],
                requiresTitle: form.optional("requires_title") ?? switches.map { _ in false },
                capture: CaptureRules(form).map(CaptureEdit.init), shrinkToPx: form.optional("shrink_to_px"),
                features: switches, community: CommunityEdit(form))
            _ = try await services.projects.edit(context.slug, edit, as: context.caller)
            return context.redirect(to: Pages.settings, notice: .saved)
        }
    }
}

private func newProjectScreen(_ form: Form, for user: User) -> Screen {
    let presets = Preset.all.map { preset in
        let audience = preset.isPublic ? localized("Starts public.") : localized("Starts private.")
        return (preset.id, preset.name, preset.summary + " " + audience)
    }
    return Screen(localized("New project")) {
        pageHeading(localized("New project")) {
            if user.isAdmin { Tag.a("button", .href(Pages.importArchive.filled())) { localized("Import an archive") } }
        }
        Tag.div("panel") {
            form.post(to: Pages.newProject.filled(), button: localized("Create project")) {
                form.projectNameControls
                form.choice("preset", localized("What is it for?"), options: presets)
                form.timeZoneControl
            }
        }
    }
}

private func copyScreen(_ project: Project, _ form: Form) -> Screen {
    Screen(localized("Copy to a new project"), in: (project, .settings)) {
        pageHeading(
            localized("Copy to a new project"),
            lead:
                localized(
                    "It gets the forms, statuses, settings, letterhead and alerts of \(project.name), but no reports, jobs, members, crews or webhooks. The alerts go to you until you choose others."
                )
        )
        Tag.div("panel") {
            form.post(to: Pages.copyProject.url(project), button: localized("Create project")) {
                form.projectNameControls
            }
        }
    }
}

private func settingsScreen(_ project: Project, _ sent: Form, canHideFaces: Bool) -> Screen {
    let stored = [
        "name": project.name, "description": project.description, "is_public": String(project.isPublic),
        "time_zone": project.timeZone, "requires_title": String(project.settings.requiresTitle),
        "shrink_to_px": String(project.settings.shrinkToPx ?? 0),
    ]
    let form = sent.prefilled(
        stored.merging(project.settings.capture.formValues) { $1 }.merging(project.featureValues) { $1 }
            .merging(project.community.formValues) { $1 })
    let audiences = [
        ("false", localized("Private"), localized("Only members see anything.")),
        (
            "true", localized("Public"),
            localized("Anyone sees reports, their positions and previews. Originals stay with members.")
        ),
    ]
    let showsCommunity = project.isPublic || project.community != CommunitySettings()
    let showsCaptureRules = project.settings.capture.isStrict || project.has(.findings)
    return Screen(localized("Settings"), in: (project, .settings)) {
        settingsNavigation(project, current: Pages.settings)
        pageHeading(localized("Settings")) {
            Tag.a("button", .href(Pages.copyProject.url(project))) { localized("Copy to a new project") }
        }
        Tag.div("panel") {
            form.post(to: Pages.settings.url(project), button: localized("Save settings")) {
                form.input(
                    "name", localized("Name"), help: localized("In addresses and commands it is “\(project.slug)”."),
                    .required())
                form.textArea("description", localized("Description"))
                form.choice("is_public", localized("Who can see it?"), options: audiences)
                form.timeZoneControl
                form.featureControls(inUse: true, in: project, canHideFaces: canHideFaces)
                if showsCommunity { form.communityControls(for: project) }
                if showsCaptureRules { form.captureRuleControls }
                Tag.details("more-settings", .open(form.problem != nil)) {
                    Tag.summary { localized("More settings") }
                    Tag.div("form") {
                        form.checkbox("requires_title", localized("Every new report must have a title"))
                        form.shrinkControl(including: project.settings.shrinkToPx)
                        if !showsCaptureRules { form.captureRuleControls }
                        form.featureControls(inUse: false, in: project, canHideFaces: canHideFaces)
                        if !showsCommunity { form.communityControls(for: project) }
                    }
                }
            }
        }
        projectDeletionPanel(project)
    }
}

extension Form {
    @HTMLBuilder fileprivate var projectNameControls: HTML {
        input("name", localized("Name"), .required(), .autofocus(), .data("suggests", "field-slug"))
        input(
            "slug", localized("Short name"), help: localized("For addresses and commands. It cannot be changed later."),
            .required())
    }

    /// Renders the photo size menu. It includes `stored`, because the API allows sizes that are not offered here.
    fileprivate func shrinkControl(including stored: Int?) -> HTML {
        let sizes = Set([1280, 2048, 3072, stored].compactMap(\.self)).sorted(by: >)
        return select(
            "shrink_to_px", localized("Shrink photos before sending"),
            help: localized(
                "For slow connections. The field app then sends a smaller copy, and the server never gets the original or its fine detail."
            ),
            options: [("0", localized("No, send them as they are"))]
                + sizes.map { (String($0), localized("To \($0) pixels on the long side")) })
    }

    @HTMLBuilder fileprivate var timeZoneControl: HTML {
        input(
            "time_zone", localized("Time zone"), help: localized("Assumed for new photos that do not tell their own."),
            .list("time-zones"),
            .data("local-zone"))
        Tag.datalist(.id("time-zones")) {
            for zone in TimeZone.knownTimeZoneIdentifiers where zone.contains("/") { Tag.option(.value(zone)) }
        }
    }
}
