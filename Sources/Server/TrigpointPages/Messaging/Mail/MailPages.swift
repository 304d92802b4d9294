import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let withdrawMail: PathTemplate = "\(prefix: mail)/\(.mail)/withdraw"
}

extension PageRoutes {
    mutating func addMailPages(_ services: Services) {
        let mailing = services.mailing

        addScreen(Pages.mail) { context, form in
            guard let selection = try context.query(.reports) else {
                let mails = try await mailing.mails(in: context.slug, context.page, as: context.caller)
                return sentMailScreen(mails, in: try await services.projects.project(context.slug, as: context.caller))
            }
            return try await ComposeScreen(
                reports: mailing.preview(selection, in: context.slug, as: context.caller),
                chosenCount: selection.ids.count,
                project: services.projects.project(context.slug, as: context.caller), options: mailing.options,
                form: form
            ).screen
        } onSubmit: { context, form in
            let recipients = form["recipients"].split { $0.isWhitespace || $0 == "," || $0 == ";" }
            var request = try MailRequest(
                id: form.optional("id"), reports: context.query(.reports)?.ids ?? [],
                recipients: recipients.map(String.init), subject: form["subject"], message: form["message"])
            (request.stamp, request.marks) = try (form.optional("stamp"), form.optional("marks"))
            _ = try await mailing.send(request, in: context.slug, as: context.caller)
            return context.redirect(to: Pages.mail)
        }

        addForm(Pages.withdrawMail) { context, _ in
            _ = try await mailing.withdraw(context.path(.mail), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.mail)
        }
    }
}

private func sentMailScreen(_ mails: Page<Mail>, in project: Project) -> Screen {
    Screen(localized("Sent mail"), in: (project, .reports)) {
        pageHeading(
            localized("Sent mail"), lead: localized("The last 30 days. “Sent” means that the mail server has taken it.")
        )
        if mails.items.isEmpty {
            emptyState(
                localized("No mail yet"), localized("Open a report, or select several, and send them by e-mail."))
        }
        autoRefreshing(following: mails.items.flatMap { $0.recipients.map(\.progress) }) {
            for mail in mails.items { mailPanel(mail, in: project) }
        }
        nextPageLink(Pages.mail, cursor: mails.nextCursor, [Argument(.project, project.slug)])
    }
}

private func mailPanel(_ mail: Mail, in project: Project) -> HTML {
    let reports = mail.reports.count.counting("report")
    let asLink =
        mail.linkExpiresAt.map { localized("\(reports) as a link that works until \($0.readableDate).") }
        ?? localized("\(reports) as a link that has ended.")
    let contents = mail.asLink ? asLink : localized("\(reports) with the photos attached.")
    let sender = localized("From \(mail.sender.name), \(mail.createdAt.readable(in: project)).")
    return panel(mail.subject, lead: contents + " " + sender) {
        Tag.ul("rows") {
            for recipient in mail.recipients {
                listRow(
                    recipient.address, detail: recipient.progress.explanation(in: project),
                    actions: {
                        recipient.progress.badge
                    })
            }
        }
        if mail.linkExpiresAt != nil || mail.recipients.contains(where: \.progress.isPending) {
            actionButton(
                localized("Withdraw"), to: Pages.withdrawMail.url(project, Argument(.mail, mail.id)), style: "danger",
                confirm: localized(
                    "Withdraw this mail? A link in it stops working, and what has not gone yet is not sent."))
        }
    }
}
