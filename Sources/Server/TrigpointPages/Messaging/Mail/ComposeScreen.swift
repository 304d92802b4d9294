import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

struct ComposeScreen {
    let reports: [ReportSummary]
    let chosenCount: Int
    let project: Project
    let options: MailOptions?
    let form: Form

    var screen: Screen {
        Screen(localized("Send by e-mail"), in: (project, .reports)) {
            pageHeading(localized("Send by e-mail"), lead: sizeSummary) {
                if options != nil { Tag.a("button", .href(Pages.mail.url(project))) { localized("Sent mail") } }
            }
            if reports.count < chosenCount {
                Tag.p("callout") {
                    let missing = (chosenCount - reports.count).counting("report")
                    localized("Left out, as deleted or not in this project: \(missing).")
                }
            }
            if reports.contains(where: { $0.report.documents != nil || $0.report.photos.contains { $0.video != nil } })
            {
                Tag.p("callout") {
                    localized(
                        "A video is sent as a still picture, and documents are not sent. To pass those on, export a ZIP."
                    )
                }
            }
            if !reports.isEmpty {
                if let options { composer(options) } else { shareSheet }
                contents
            }
        }
    }

    private var sizeSummary: String {
        "\(reports.count.counting("report")), \(reports.photos.count.counting("photo")), \(reports.byteCount.asByteCount)"
    }

    private var suggestedSubject: String {
        let subject = reports.count == 1 ? reports[0].report.headline : reports.photos.count.counting("photo")
        return String("\(project.name): \(subject)".unicodeScalars.prefix(TextLimit.title))
    }

    private func composer(_ options: MailOptions) -> HTML {
        let form = form.prefilled(["subject": suggestedSubject])
        let action = Pages.mail.url(project, Argument(.reports, ReportSelection(reports.map(\.report.id))))
        return Tag.div("panel") {
            form.post(to: action, button: localized("Send")) {
                // The id makes the request idempotent, so a double click or a reload does not send the mail twice.
                Tag.input(.type("hidden"), .name("id"), .value(Mail.ID().description))
                form.input(
                    "recipients", localized("Recipients"),
                    help: localized("Up to \(MailRequest.maxRecipients) addresses, with commas between them."),
                    .autocomplete("email"), .required())
                form.input("subject", localized("Subject"), .required())
                form.textArea("message", localized("Message"))
                Tag.fieldset("check-group") {
                    Tag.legend { localized("Send smaller copies in place of the originals, with") }
                    form.checkbox("stamp", localized("A stamp of the time, the position and the job"))
                    form.checkbox("marks", localized("The arrows and text drawn on them"))
                }
                if reports.byteCount > options.maxAttachmentBytes {
                    Tag.p("callout") {
                        localized(
                            "At most \(options.maxAttachmentBytes.asByteCount) can be attached, so the mail will hold a link to the photos. It works for \(Share.days) days, for anyone who has it."
                        )
                    }
                }
            }
        }
    }

    private var shareSheet: HTML {
        panel(
            localized("This server cannot send e-mail"),
            lead: localized(
                "Its operator has not named an SMTP server. You can send the photos with a program of your own.")
        ) {
            Tag.div("actions", .data("share-sheet", suggestedSubject), .hidden()) {
                Tag.button("button primary", .type("button")) { localized("Open the share sheet") }
                Tag.span("muted", .role("status"))
            }
            Tag.ul("downloads") { for photo in reports.photos { Tag.li { downloadLink(photo) } } }
            Tag.div("field") {
                Tag.label(.labelling("mail-text")) { localized("Text to go with them") }
                Tag.textarea(.id("mail-text"), .readonly()) { reports.plainText }
            }
        }
    }

    private var contents: HTML {
        panel(
            localized("What is sent"),
            lead: localized(
                "The original photos, with their metadata, and these values. Private fields and what reviewers wrote stay out. So do marks, unless you ask for them."
            )
        ) {
            Tag.ul("rows mail-contents") {
                for summary in reports {
                    Tag.li {
                        if let photo = summary.report.photos.first {
                            Tag.img(.src(photo.thumbnailURL), .alt(""), .loading("lazy"))
                        }
                        Tag.div("row-text") {
                            Tag.strong { summary.report.headline }
                            if !summary.note.isEmpty { Tag.p("prose") { summary.note } }
                            factList(summary.facts)
                        }
                    }
                }
            }
        }
    }
}
