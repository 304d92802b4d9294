import HTML
import TrigpointAPI

extension Pages {
    static let withdrawMail: PathTemplate = "\(prefix: mail)/\(.mail)/withdraw"
}

extension Routes {
    mutating func addMailPages(_ features: Features) {
        let mailing = features.mailing

        addScreen(Pages.mail) { call, form in
            guard let selection = try call.query(.reports) else {
                let mails = try await mailing.mails(in: call.slug, call.page, as: call.caller)
                return sentMailScreen(mails, in: try await features.projects.project(call.slug, as: call.caller))
            }
            return try await ComposeScreen(
                reports: mailing.preview(selection, in: call.slug, as: call.caller), chosenCount: selection.ids.count,
                project: features.projects.project(call.slug, as: call.caller), options: mailing.options, form: form
            ).screen
        } onSubmit: { call, form in
            let recipients = form["recipients"].split { $0.isWhitespace || $0 == "," || $0 == ";" }
            let request = try MailRequest(
                id: form.optional("id"), reports: call.query(.reports)?.ids ?? [],
                recipients: recipients.map(String.init), subject: form["subject"], message: form["message"])
            _ = try await mailing.send(request, in: call.slug, as: call.caller)
            return call.redirect(to: Pages.mail)
        }

        addForm(Pages.withdrawMail) { call, _ in
            _ = try await mailing.withdraw(call.path(.mail), in: call.slug, as: call.caller)
            return call.redirect(to: Pages.mail)
        }
    }
}

private func sentMailScreen(_ mails: Page<Mail>, in project: Project) -> Screen {
    Screen("Sent mail", in: (project, .photos)) {
        pageHeading("Sent mail", lead: "The last 30 days. “Sent” means that the mail server has taken it.")
        if mails.items.isEmpty {
            emptyState("No mail yet", "Open a report, or select several, and send them by e-mail.")
        }
        refreshing(following: mails.items.flatMap { $0.recipients.map(\.progress) }) {
            for mail in mails.items { mailPanel(mail, in: project) }
        }
        nextPageLink(Pages.mail, cursor: mails.nextCursor, [Argument(.project, project.slug)])
    }
}

private func mailPanel(_ mail: Mail, in project: Project) -> HTML {
    let link = mail.linkExpiresAt.map { "as a link that works until \($0.readableDate)" } ?? "as a link that has ended"
    let lead = """
        \(mail.reports.count.counting("report")) \(mail.asLink ? link : "with the photos attached"). \
        From \(mail.sender.name), \(mail.createdAt.readable(in: project)).
        """
    return panel(mail.subject, lead: lead) {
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
                "Withdraw", to: Pages.withdrawMail.url(project, Argument(.mail, mail.id)), style: "danger",
                confirm: "Withdraw this mail? A link in it stops working, and what has not gone yet is not sent.")
        }
    }
}
