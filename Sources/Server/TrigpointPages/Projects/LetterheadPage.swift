import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Pages {
    static let letterhead: PathTemplate = "\(prefix: project)/letterhead"
    static let logo: PathTemplate = "\(prefix: letterhead)/logo"
    static let removeLogo: PathTemplate = "\(prefix: logo)/remove"
}

extension PageRoutes {
    mutating func addLetterheadPage(_ services: Services) {
        let letterheads = services.letterheads
        let screen: ScreenBuilder = { context, form in
            let project = try await services.projects.project(context.slug, as: context.caller, needing: .owner)
            return letterheadScreen(
                try await letterheads.letterhead(of: context.slug, as: context.caller), in: project, form)
        }
        addScreen(Pages.letterhead, screen) { context, form in
            _ = try await letterheads.edit(LetterheadEdit(firm: form["firm"]), of: context.slug, as: context.caller)
            return context.redirect(to: Pages.letterhead, notice: .saved)
        }
        addFileForm(Pages.logo, on: screen) { context, file in
            _ = try await letterheads.setLogo(from: file, of: context.slug, as: context.caller)
            return context.redirect(to: Pages.letterhead, notice: .saved)
        }
        addForm(Pages.removeLogo) { context, _ in
            try await letterheads.removeLogo(of: context.slug, as: context.caller)
            return context.redirect(to: Pages.letterhead)
        }
    }
}

private func letterheadScreen(_ letterhead: Letterhead, in project: Project, _ sent: Form) -> Screen {
    let form = sent.ifSent(with: "firm").prefilled(["firm": letterhead.firm])
    return Screen(localized("Letterhead"), in: (project, .settings)) {
        settingsNavigation(project, current: Pages.letterhead)
        pageHeading(
            localized("Letterhead"),
            lead: project.isPublic
                ? localized("The public sees this at the top of every page.")
                : localized("Clients see this at the top of their galleries and of progress reports."))
        Tag.div("panel") {
            form.post(to: Pages.letterhead.url(project), button: localized("Save name")) {
                form.input("firm", localized("Your firm’s name"))
            }
        }
        panel(localized("Logo")) {
            if let url = letterhead.logoURL {
                Tag.div("client-firm") {
                    Tag.img(.src(url), .alt(localized("The present logo")))
                    actionButton(localized("Remove"), to: Pages.removeLogo.url(project), style: "danger")
                }
            }
            (sent.values.isEmpty ? sent : Form()).postFile(
                to: Pages.logo.url(project), label: localized("Picture"),
                help: localized("PNG or JPEG, of up to \(Letterheads.maxBytes.asByteCount). It is shown on white."),
                button: localized("Save logo"))
        }
    }
}
