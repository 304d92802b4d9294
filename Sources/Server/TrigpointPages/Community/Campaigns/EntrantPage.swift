import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    package static let entrant: PathTemplate = "\(prefix: project)/entrant"
}

extension PageRoutes {
    mutating func addEntrantPage(_ services: Services) {
        addScreen(Pages.entrant) { context, sent in
            let own = try await services.entrants.own(in: context.slug, as: context.caller)
            let form = sent.prefilled(["real_name": own.realName, "contact": own.contact])
            return Screen(
                localized("Your details"), .card,
                in: (try await services.projects.project(context.slug, as: context.caller), .gallery)
            ) {
                Tag.h1 { localized("Your details") }
                form.post(to: context.url(Pages.entrant), button: localized("Save")) {
                    form.input(
                        "real_name", localized("Your real name"),
                        help: localized(
                            "It is shown if you win, and in the credit of a photo that you let others use."),
                        .required(), .autocomplete("name"))
                    form.input(
                        "contact", localized("E-mail or phone"), help: localized("Only the organiser sees it."),
                        .required())
                }
            }
        } onSubmit: { context, form in
            _ = try await services.entrants.setOwn(
                Entrant(realName: form["real_name"], contact: form["contact"]), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.gallery, notice: .saved)
        }
    }
}
