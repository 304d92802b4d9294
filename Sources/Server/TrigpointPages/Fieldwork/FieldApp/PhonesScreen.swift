import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

struct PhonesScreen {
    /// The number of people who can use one invitation code: enough for a crew that scans it from one screen.
    static let invitationUses = 25

    let project: Project
    let reach: PhoneAccess
    /// The invitation that was just created. Its code can only be shown once.
    let created: Invitation?
    let form: Form

    var screen: Screen {
        Screen(localized("Field app"), in: (project, .fieldApp)) {
            pageHeading(
                localized("Field app"),
                lead: localized("The field app takes located, signed photos, with or without a signal.")
            ) {
                if project.grants(.owner) {
                    Tag.a("button", .href(Pages.devices.url(project))) { localized("Enrolled devices") }
                }
            }
            reach.warning
            // A new invitation's code is shown alone, so that nobody scans the wrong one.
            if let url = created?.url {
                newInvitationPanel(FieldAppLink.joining(by: url))
            } else {
                if project.isOpen, project.has(.feed) { feedPanel }
                if project.acceptsAnonymousReports { residentPanel }
                memberPanel
                if project.grants(.owner) { invitationPanel }
            }
        }
    }

    private var residentPanel: HTML {
        let link = reach.origin + FieldAppLink.reporting(to: project)
        return panel(
            localized("For residents"), lead: localized("Put this on a poster or a litter bin. It needs no account.")
        ) {
            qrCodeBlock(link, label: localized("QR code for residents")) { linkAndPoster(link) }
        }
    }

    private var memberPanel: HTML {
        let link = reach.origin + FieldAppLink.opening(project)
        return panel(localized("Open the field app")) {
            qrCodeBlock(link, label: localized("QR code of the field app")) {
                steps(Self.instructions(signingIn: localized("Sign in. You stay signed in, offline too.")))
                Tag.a(.href(link)) { link }
            }
        }
    }

    private var feedPanel: HTML {
        let link = reach.origin + FieldAppLink.feed(of: project)
        return panel(
            localized("For a poster"),
            lead: localized("Anyone who scans it can read the feed, and join with a nickname.")
        ) {
            qrCodeBlock(link, label: localized("QR code of the feed")) { linkAndPoster(link) }
        }
    }

    @HTMLBuilder private func linkAndPoster(_ link: String) -> HTML {
        Tag.a(.href(link)) { link }
        Tag.div("actions") { Tag.a("button", .href(Pages.poster.url(project))) { localized("Print a poster") } }
    }

    private var invitationPanel: HTML {
        panel(
            localized("Invite a crew"),
            lead: localized("Whoever scans the code can create an account and join as a contributor.")
        ) {
            form.post(to: Pages.phones.url(project), button: localized("Make invitation code")) {}
        }
    }

    private func newInvitationPanel(_ link: String) -> HTML {
        panel(localized("Scan to join \(project.name)")) {
            qrCodeBlock(link, label: localized("QR code of the invitation")) {
                steps(Self.instructions(signingIn: localized("Create an account, or sign in.")))
            }
            if let created {
                copyableSecret(
                    link, label: localized("Invitation link"),
                    advice: localized(
                        "For \(created.usesLeft) people, until \(created.expiresAt.readable(in: project)). It will not be shown again. You can withdraw it under Members."
                    ))
            }
        }
    }

    private static func instructions(signingIn: String) -> [String] {
        [
            localized("Point the phone's camera at the code, and open the link."), signingIn,
            localized("Add the app to the home screen. On an iPhone, do so before the first photo."),
        ]
    }
}
