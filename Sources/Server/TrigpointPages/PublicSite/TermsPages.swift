import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    package static let terms: PathTemplate = "\(prefix: project)/terms"
}

extension PageRoutes {
    mutating func addTermsPage(_ services: Services) {
        addScreen(Pages.terms) { context, _ in
            let version = try context.query(.termsVersion)
            return try await termsScreen(
                services.terms.terms(of: context.slug, version: version, as: context.caller), version: version,
                of: services.projects.project(context.slug, as: context.caller))
        }
    }
}

private func termsScreen(_ terms: Terms, version: Int?, of project: Project) -> Screen {
    @HTMLBuilder func part(_ title: String, text: String?, link: String?) -> HTML {
        if text != nil || link != nil {
            panel(title) {
                if let text { Tag.p("prose") { text } }
                if let link { Tag.a(.href(link), .rel("noreferrer")) { link } }
            }
        }
    }
    return Screen(localized("Terms and privacy"), in: (project, .reports)) {
        pageHeading(
            localized("Terms and privacy"),
            lead: (version ?? project.settings.termsVersion).map { localized("Version \($0)") })
        part(localized("Terms"), text: terms.terms, link: terms.termsURL)
        part(localized("Privacy notice"), text: terms.privacy, link: terms.privacyURL)
        if project.isPublic {
            panel(localized("What happens to what you send")) { for line in project.privacyFacts { Tag.p { line } } }
        }
    }
}

extension Project {
    /// What the public gets of a new report, in a sentence or two.
    var whatIsPublic: String {
        audience == .everyoneAfterRelease
            ? localized(
                "The place and the kind are public at once, your photo once faces and number plates are hidden, and your text once we have checked it."
            )
            : audience == .everyoneAfterApproval
                ? localized("The place, your text and your photo are public once we have checked them.")
                : localized("The place, your text and your photo are public at once.")
    }

    /// These follow the settings, so they hold whatever the owner has written.
    fileprivate var privacyFacts: [String] {
        var facts = [whatIsPublic]
        if let metres = community.roundingM {
            facts.append(localized("The public sees the place only to within \(metres) m."))
        }
        facts.append(
            localized(
                "The public sees when your photo was taken. Only the project’s staff get the photo as you sent it, with the other details that your camera put into it."
            ))
        if acceptsAnonymousReports {
            facts.append(localized("An e-mail address is used only for news of your report, and is shown to nobody."))
        }
        if has(.contest) {
            facts.append(
                localized(
                    "Only the organiser sees your contact. Your real name is shown if you win, and in the credit of a photo that you let others use."
                ))
        }
        if let days = settings.retention?.detailsDays {
            facts.append(
                localized(
                    "Your details are erased \(days) days after a report is closed. Its place, text and photo stay."))
        }
        if let days = settings.retention?.reportsDays {
            facts.append(localized("A report is erased \(days) days after it is closed."))
        }
        if !has(.keepsRecords) { facts.append(localized("You can erase what you have sent at any time.")) }
        return facts
    }
}

extension Form {
    /// Renders a box for accepting the project's terms or, if it has none of its own, only the link to what happens
    /// to a report.
    @HTMLBuilder func termsControl(for project: Project) -> HTML {
        if let version = project.settings.termsVersion {
            Tag.label("check") {
                Tag.input(
                    .type("checkbox"), .name("terms"), .value(String(version)),
                    .checked(self["terms"] == String(version)), .required())
                localized("I accept the terms and have read the privacy notice.")
            }
        }
        Tag.a(.href(Pages.terms.url(project)), .targetBlank) { localized("Terms and privacy") }
    }
}
