import HTML
import Imaging
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

/// The page behind a report's private link. Just after sending, it is also the thank-you page.
struct FollowScreen {
    let followed: FollowedReport
    let context: PageContext
    let sent: Form
    let canSendMail: Bool

    private var project: Project { followed.project }
    private var report: Report { followed.report }

    var screen: Screen {
        let isNew = [.reported, .reportedWithoutMail].contains(try? context.query(.notice))
        var screen = Screen(followed.name, in: (project, .reports)) {
            if isNew {
                Tag.header("thanks") {
                    Tag.h1 { localized("Thank you") }
                    Tag.p {
                        followed.isOwn
                            ? localized("We have your report.") : localized("We have noted that it is still there.")
                    }
                    if let number = report.reference {
                        Tag.p {
                            localized("Reference number:") + " "
                            Tag.strong("reference") { String(number) }
                        }
                    }
                }
                link
            } else {
                pageHeading(followed.name)
            }
            progress
            if canSendMail { mail }
            if followed.mayAdd { addition }
            if !isNew { link }
            if followed.mayErase { Tag.a(.href(context.url(Pages.eraseFollowed))) { localized("Erase this report") } }
        }
        screen.isUnlisted = true
        return screen
    }

    private var link: HTML {
        let advice =
            followed.isOwn
            ? localized("Keep it to follow, add to or erase your report on any device. Do not pass it on.")
            : localized("Keep it to follow this report on any device.")
        return Tag.div("panel") {
            Tag.div("field") {
                Tag.label(.labelling("private-link")) { localized("Your private link") }
                Tag.div("inline") {
                    Tag.input(
                        .id("private-link"), .value(context.caller.origin + context.url(Pages.follow)), .readonly())
                    Tag.button("button needs-script", .type("button"), .data("copies", "private-link")) {
                        localized("Copy")
                    }
                }
                Tag.small { advice }
            }
        }
    }

    private var progress: HTML {
        let subject = followed.original ?? report
        return Tag.section("panel") {
            Tag.div("pin-advice") {
                Tag.h2 { report.shortName(among: [followed.form]) }
                if report.deletedAt == nil, report.withheld == nil { subject.statusBadge(in: project) }
            }
            Tag.p { Tag.strong { followed.progress } }
            Tag.small {
                [report.locality, report.createdAt.readable(in: project)].compactMap(\.self).joined(separator: " · ")
            }
            quotation(report.properties.description)
            // The holder of the link is not signed in, so the browser can fetch only the public's pictures.
            if report.deletedAt == nil, report.withheld == nil, !(report.photos + (subject.afterPhotos ?? [])).isEmpty {
                Tag.div("fix-pair") {
                    for (photos, label) in [
                        (report.photos, localized("As reported")), (subject.afterPhotos ?? [], localized("After")),
                    ] {
                        for photo in photos {
                            Tag.figure {
                                Tag.img(.src(photo.cardURL ?? photo.thumbnailURL), .alt(""), .loading("lazy"))
                                Tag.figcaption { label }
                            }
                        }
                    }
                }
                if mayBlackOut {
                    Tag.div("actions") {
                        for (number, photo) in zip(1..., report.photos) { editingButton(for: photo, number: number) }
                    }
                }
                if mayBlackOut { blackoutEditor }
                if report.photos.contains(where: {
                    !$0.hiding.showsPhoto(ofReleasedReport: report.awaitsRelease != true)
                }), followed.isOwn {
                    Tag.small { localized("Photos are blurred here until faces and number plates have been hidden.") }
                }
            }
            updateList(followed.updates, in: project)
            for message in followed.messages {
                Tag.small { localized("A message for you alone") + " · " + message.at.readable(in: project) }
                quotation(message.text)
            }
            if subject.deletedAt == nil, subject.withheld == nil {
                Tag.a(.href(subject.url(in: project))) { localized("See the public page") }
            }
        }
    }

    private var mayBlackOut: Bool { followed.mayAdd && project.isPublic }

    private func editingButton(for photo: Photo, number: Int) -> HTML {
        let parts = [Argument(.secret, try? context.path(.secret)), Argument(.photo, photo.id)]
        return blackoutButton(
            for: photo, showing: Pages.followedPhoto.filled(with: parts),
            savingTo: Pages.followedPhoto.filled(with: parts + [photo.replacesFound]), by: "POST",
            label: localized("Black out") + (report.photos.count > 1 ? " · " + localized("Photo \(number)") : ""))
    }

    private var mail: HTML {
        let url = context.url(Pages.followByMail)
        return panel(localized("News by e-mail")) {
            if let email = followed.email, followed.isEmailConfirmed {
                Tag.p { localized("We write to \(email) when something changes.") }
                Tag.div("actions") { actionButton(localized("Stop the mails"), to: url) }
            } else {
                if let email = followed.email {
                    Tag.p("callout") {
                        localized("We have written to \(email). Open the link in that mail to get news of this report.")
                    }
                }
                let form = sent.ifSent(with: "email").prefilled(["email": followed.email ?? ""])
                form.post(
                    to: url,
                    button: followed.email == nil
                        ? localized("Tell me what happens") : localized("Send the mail again"), style: ""
                ) {
                    form.input(
                        "email", localized("E-mail"), help: localized("Your address is never shown."), .type("email"),
                        .autocomplete("email"))
                }
            }
        }
    }

    private var addition: HTML {
        let form = sent.ifSent(with: "update").prefilled(["update": ReportUpdate.ID().description])
        return panel(localized("Add to your report")) {
            Tag.form("form", .method("post"), .action(context.url(Pages.addToReport)), .encoding("multipart/form-data"))
            {
                if let problem = form.problem, problem.field != "text" {
                    Tag.p("alert", .role("alert")) { problem.detail }
                }
                form.hidden("update")
                if followed.mayReopen {
                    form.checkbox("reopens", localized("It has not been fixed. Open the report again."))
                }
                form.textArea("text", localized("Your message"), help: localized("Only our staff see this."))
                Form().field("photo", localized("Photo (optional)"), help: localized("It is shown with the report.")) {
                    Tag.input($0 + [.type("file"), .accept(PictureFormat.pickerTypes)])
                }
                Tag.div("actions") { Tag.button("button") { localized("Add") } }
            }
        }
    }
}
