import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The onboarding steps for an owner, shown until the project has its first report.
struct FirstSteps {
    let project: Project
    let reach: PhoneAccess

    var html: HTML {
        let link =
            project.has(.openJoining) && project.has(.feed)
            ? FieldAppLink.feed(of: project) : FieldAppLink.opening(project)
        return Tag.section("first-steps", .aria("label", localized("Next steps"))) {
            Tag.h2 { project.nothingSentYet }
            Tag.ol {
                if project.has(.jobs) {
                    step(localized("Add your jobs")) {
                        Tag.p("muted") {
                            localized("Type them in, or import your list. The field app then proposes the nearest one.")
                        }
                        Tag.div("actions") {
                            Tag.a("button", .href(Pages.jobs.url(project))) { localized("Go to the jobs") }
                        }
                    }
                }
                if project.hasPublicSite {
                    step(localized("Set up your public site")) {
                        Tag.p("muted") {
                            localized("Give it your name, colour and boundary, and your terms and privacy notice.")
                        }
                        Tag.div("actions") {
                            Tag.a("button", .href(Pages.siteSettings.url(project))) { localized("Set it up") }
                            Tag.a("button", .href(Pages.site.url(project))) { localized("View the site") }
                        }
                    }
                }
                step(localized("Invite people")) {
                    Tag.p("muted") {
                        project.isOpen || project.acceptsAnonymousReports
                            ? localized(
                                "Anyone can take part by scanning the QR code on a poster. Invite those who will help you run the project."
                            )
                            : localized("Send a link, or let a whole crew scan one code.")
                    }
                    Tag.div("actions") {
                        Tag.a("button", .href(Pages.members.url(project))) { localized("Invite by link") }
                        Tag.a("button", .href(Pages.phones.url(project))) { localized("Show the codes") }
                    }
                }
                step(localized("Scan the QR code")) {
                    qrCodeBlock(reach.origin + link, label: localized("QR code of the field app")) {
                        Tag.p("muted") {
                            localized("It opens the field app on your phone. Sign in once, and it works offline.")
                        }
                        reach.warning
                    }
                }
                step(localized("Take a photo")) {
                    Tag.p("muted") { localized("It appears here, and on the map.") }
                    Tag.div("actions") { Tag.a("button", .href(link)) { localized("Open the field app") } }
                    uploadAdvice(for: project)
                }
            }
        }
    }

    private func step(_ title: String, @HTMLBuilder content: () -> HTML) -> HTML {
        Tag.li {
            Tag.h3 { title }
            content()
        }
    }
}
