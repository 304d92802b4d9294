import HTML
import HTTPServer
import TrigpointAPI

extension Pages {
    static let inbox: PathTemplate = "/inbox"
    static let confirmMail: PathTemplate = "/confirm/\(.secret)"
}

extension Routes {
    mutating func addNotificationAPI(_ notifications: Notifications, _ channels: Channels) {
        add(API.inbox) { call in try await notifications.inbox(call.page, as: call.caller) }
        add(API.markInboxRead) { call in try await notifications.markRead(as: call.caller) }
        add(API.channels) { call in try await channels.channels(as: call.caller) }
        add(API.chooseMail) { call, choice in
            try await channels.chooseMail(choice, as: call.caller)
            return try await channels.channels(as: call.caller)
        }
        add(API.subscribe) { call, subscription in try await channels.subscribe(subscription, as: call.caller) }
        add(API.unsubscribe) { call in try await channels.unsubscribe(as: call.caller) }
    }

    mutating func addNotificationPages(_ notifications: Notifications, _ channels: Channels) {
        addScreen(Pages.inbox) { call, form in
            let inbox = try await notifications.inbox(call.page, as: call.caller)
            if inbox.unreadCount > 0 { try? await notifications.markRead(as: call.caller) }
            return inboxScreen(inbox, mail: try await channels.channels(as: call.caller).mail, form)
        } onSubmit: { call, form in
            try await channels.chooseMail(MailChoice(isWanted: form["by_mail"] == "true"), as: call.caller)
            return call.redirect(to: Pages.inbox, notice: .saved)
        }

        // A button, because mail scanners follow links.
        addScreen(Pages.confirmMail) { call, form in
            Screen(say("Notifications by e-mail"), .card) {
                Tag.h1 { say("Notifications by e-mail") }
                form.post(to: call.url(Pages.confirmMail), button: say("Send them to this address")) {}
            }
        } onSubmit: { call, _ in
            try await channels.confirmMail(call.path(.secret))
            return call.show(
                Screen(say("Confirmed"), .card) {
                    Tag.h1 { say("Confirmed") }
                    Tag.p { say("Your notifications now come by e-mail too.") }
                })
        }
    }
}

private func inboxScreen(_ inbox: Inbox, mail: NotificationChannels.MailState, _ sent: Form) -> Screen {
    let form = sent.prefilled(["by_mail": String(mail != .off)])
    return Screen(say("Inbox")) {
        pageHeading(say("Inbox"))
        if inbox.items.isEmpty {
            emptyState(
                say("Nothing new"), say("Comments, decisions, tasks and posts at places that you follow appear here."))
        } else {
            Tag.ul("panel rows inbox") {
                for item in inbox.items {
                    Tag.li {
                        Tag.a("row-text", .href(item.url)) {
                            Tag.span { item.text }
                            Tag.small { item.createdAt.readableDate }
                        }
                        if !item.isRead { badge(say("New")) }
                    }
                }
            }
        }
        nextPageLink(Pages.inbox, cursor: inbox.nextCursor)
        if mail != .unavailable {
            panel(
                say("By e-mail"), lead: mail == .unconfirmed ? say("Open the link that has been mailed to you.") : nil
            ) {
                form.post(to: Pages.inbox.filled(), button: say("Save")) {
                    form.checkbox("by_mail", say("Send my notifications by e-mail too"))
                }
            }
        }
    }
}
