import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension PageRoutes {

    mutating func addNotificationPages(_ notifications: Notifications, _ channels: NotificationSettings) {
        addScreen(Pages.inbox) { context, form in
            let inbox = try await notifications.inbox(context.page, as: context.caller)
            if inbox.unreadCount > 0 { try? await notifications.markRead(as: context.caller) }
            return inboxScreen(inbox, try await channels.channels(as: context.caller), form)
        } onSubmit: { context, form in
            try await channels.chooseMail(
                MailChoice(isWanted: form["by_mail"] == "true", mailsTasks: form["tasks_by_mail"] == "true"),
                as: context.caller)
            return context.redirect(to: Pages.inbox, notice: .saved)
        }

        // Confirming takes a button press, because mail scanners follow links.
        addScreen(Pages.confirmMail) { context, form in
            Screen(localized("Notifications by e-mail"), .card) {
                Tag.h1 { localized("Notifications by e-mail") }
                form.post(to: context.url(Pages.confirmMail), button: localized("Send them to this address")) {}
            }
        } onSubmit: { context, _ in
            try await channels.confirmMail(context.path(.secret))
            return context.show(
                Screen(localized("Confirmed"), .card) {
                    Tag.h1 { localized("Confirmed") }
                    Tag.p { localized("Your notifications now come by e-mail too.") }
                })
        }
    }
}

private func inboxScreen(_ inbox: Inbox, _ channels: NotificationChannels, _ sent: Form) -> Screen {
    let mail = channels.mail
    let form = sent.prefilled(["by_mail": String(mail != .off), "tasks_by_mail": String(channels.mailsTasks == true)])
    return Screen(localized("Inbox")) {
        pageHeading(localized("Inbox"))
        if inbox.items.isEmpty {
            emptyState(
                localized("Nothing new"),
                localized("Comments, decisions, tasks and posts at places that you follow appear here."))
        } else {
            Tag.ul("panel rows inbox") {
                for item in inbox.items {
                    Tag.li {
                        Tag.a("row-text", .href(item.url)) {
                            Tag.span { item.text }
                            Tag.small { item.createdAt.readableDate }
                        }
                        if !item.isRead { badge(localized("New")) }
                    }
                }
            }
        }
        nextPageLink(Pages.inbox, cursor: inbox.nextCursor)
        if mail != .unavailable {
            panel(
                localized("By e-mail"),
                lead: mail == .unconfirmed ? localized("Open the link that has been mailed to you.") : nil
            ) {
                form.post(to: Pages.inbox.filled(), button: localized("Save")) {
                    form.checkbox("tasks_by_mail", localized("Tell me of my tasks by e-mail"))
                    form.checkbox("by_mail", localized("Send my notifications by e-mail too"))
                }
            }
        }
    }
}
