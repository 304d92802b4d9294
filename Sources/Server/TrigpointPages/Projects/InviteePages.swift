import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    package static let letters: PathTemplate = "\(prefix: project)/letters"
    package static let mailInvitation: PathTemplate = "\(prefix: members)/\(.user)/invitation"
}

extension PageRoutes {
    private static let lettersAtOnce = 500

    mutating func addInviteePages(_ services: Services, members: @escaping ScreenBuilder) {
        addForm(Pages.mailInvitation, on: members) { context, _ in
            try await services.invitations.mailAgain(to: context.path(.user), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.members, notice: .invited)
        }
        addForm(Pages.letters) { context, form in
            let request = LetterRequest(
                user: form["invitee"].nonEmpty, onlyWithoutEmail: form["who"] == "without_email")
            let page = try PageRequest(limit: Self.lettersAtOnce, cursor: form["cursor"].nonEmpty)
            let letters = try await services.invitations.letters(request, in: context.slug, page, as: context.caller)
            let project = try await services.projects.project(context.slug, as: context.caller)
            return context.show(lettersScreen(letters, in: project, form))
        }
    }
}

func letterPanel(for count: Int, in project: Project, canSendMail: Bool) -> HTML {
    let lead =
        canSendMail
        ? localized("Those with an e-mail address have been mailed. You can give these people tasks already.")
        : localized("This server cannot send e-mail. You can give these people tasks already.")
    let invitations = count.counting("invitation")
    let form = Form(values: ["who": canSendMail ? "without_email" : "all", "language": Language.current.rawValue])
    return panel(localized("\(invitations) not accepted yet"), lead: lead) {
        form.post(to: Pages.letters.url(project), button: localized("Make letters to print")) {
            Tag.div("field-row") {
                form.select(
                    "who", localized("Letters for"),
                    options: [("without_email", localized("Those not mailed")), ("all", localized("Everyone"))])
                form.select(
                    "language", localized("Language"),
                    options: [("en", "English"), ("de", "Deutsch"), ("es", "Español")])
            }
        }
    }
}

@HTMLBuilder func inviteeButtons(for member: Member, in project: Project, canSendMail: Bool) -> HTML {
    Tag.form(.method("post"), .action(Pages.letters.url(project))) {
        Tag.button(
            "button", .name("invitee"), .value(member.user.name),
            .data("confirm", localized("Make a new letter? Earlier ones for this person stop working."))
        ) { localized("New letter") }
    }
    if canSendMail, member.invitedEmail != nil {
        actionButton(localized("Mail again"), to: Pages.mailInvitation.url(project, Argument(.user, member.user.name)))
    }
}

private func lettersScreen(_ letters: Page<Letter>, in project: Project, _ form: Form) -> Screen {
    let language = Language(rawValue: form["language"]) ?? .english
    return Screen(localized("Letters"), in: (project, .members)) {
        pageHeading(
            letters.items.count.counting("letter"),
            lead: localized("Print this page now, or save it as a PDF. Its codes are not shown again.")
        ) {
            if let cursor = letters.nextCursor {
                Tag.form(.method("post"), .action(Pages.letters.url(project))) {
                    for name in ["who", "language"] { form.hidden(name) }
                    Tag.button("button", .name("cursor"), .value(cursor)) { localized("Next letters") }
                }
            }
            if !letters.items.isEmpty {
                Tag.button("button primary needs-script", .type("button"), .data("prints")) { localized("Print") }
            }
        }
        if letters.items.isEmpty {
            emptyState(
                localized("Nobody needs a letter"), localized("They have all accepted, or can be reached by e-mail."))
        }
        Language.$current.withValue(language) { sheets(letters.items, in: project) }
    }
}

@HTMLBuilder private func sheets(_ letters: [Letter], in project: Project) -> HTML {
    for letter in letters {
        Tag.article("panel letter", .lang(Language.current.rawValue)) {
            Tag.p {
                Tag.strong { letter.member.user.shownName }
                if let reference = letter.member.reference { Tag.small { localized("Your reference: \(reference)") } }
            }
            Tag.h2 { localized("Your invitation to \(project.name)") }
            Tag.p { localized("Dear \(letter.member.user.shownName),") }
            Tag.p { localized("You are invited to send your photos for \(project.name) with Trigpoint.") }
            qrCodeBlock(letter.url, label: localized("Your invitation to \(project.name)")) {
                steps([
                    localized("Point your phone’s camera at the code, and open the link."),
                    localized("Choose a password."),
                    localized("Add the app to your home screen, and open Tasks."),
                ])
            }
            Tag.p("letter-link") { letter.url }
            Tag.p {
                localized("The link is for you alone. Do not pass it on.") + " "
                    + localized("It works until \(letter.expiresAt.readableDate).") + " "
                    + localized("Your tasks may be due sooner. The app shows their dates.")
            }
        }
    }
}
