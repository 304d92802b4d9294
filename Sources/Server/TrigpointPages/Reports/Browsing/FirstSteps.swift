import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The onboarding steps for an owner, shown until the project has its first report.
struct FirstSteps {
    let project: Project
    let reach: PhoneAccess

    var html: HTML {
        let link = FieldAppLink.opening(project)
        return Tag.section("first-steps", .aria("label", "Next steps")) {
            Tag.h2 { "No photos yet" }
            Tag.ol {
                if project.has(.jobs) {
                    step("Add your jobs") {
                        Tag.p("muted") { "Type them in, or import your list. Phones then propose the nearest one." }
                        Tag.div("actions") { Tag.a("button", .href(Pages.jobs.url(project))) { "Go to the jobs" } }
                    }
                }
                if project.hasPublicSite {
                    step("Set up your public site") {
                        Tag.p("muted") { "Give it your name, colour and boundary, and your terms and privacy notice." }
                        Tag.div("actions") {
                            Tag.a("button", .href(Pages.siteSettings.url(project))) { "Set it up" }
                            Tag.a("button", .href(Pages.site.url(project))) { "View the site" }
                        }
                    }
                }
                step("Invite people") {
                    Tag.p("muted") {
                        project.isOpen || project.acceptsAnonymousReports
                            ? "Anyone can take part with the code for posters. Invite those who will help you run it."
                            : "Send a link, or let a whole crew scan one code."
                    }
                    Tag.div("actions") {
                        Tag.a("button", .href(Pages.members.url(project))) { "Invite by link" }
                        Tag.a("button", .href(Pages.phones.url(project))) { "Show the codes" }
                    }
                }
                step("Scan the QR code") {
                    qrCodeBlock(reach.origin + link, label: "QR code of the field app") {
                        Tag.p("muted") { "It opens the field app on your phone. Sign in once, and it works offline." }
                        reach.warning
                    }
                }
                step("Take a photo") {
                    Tag.p("muted") { "It appears here, and on the map." }
                    Tag.div("actions") { Tag.a("button", .href(link)) { "Open the field app" } }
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
