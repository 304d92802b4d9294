import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addNotificationAPI(_ notifications: Notifications, _ channels: NotificationSettings) {
        add(API.inbox) { context in try await notifications.inbox(context.page, as: context.caller) }
        add(API.markInboxRead) { context in try await notifications.markRead(as: context.caller) }
        add(API.channels) { context in try await channels.channels(as: context.caller) }
        add(API.chooseMail) { context, choice in
            try await channels.chooseMail(choice, as: context.caller)
            return try await channels.channels(as: context.caller)
        }
        add(API.subscribe) { context, subscription in try await channels.subscribe(subscription, as: context.caller) }
        add(API.testPush) { context in try await channels.testPush(as: context.caller) }
        add(API.unsubscribe) { context in try await channels.unsubscribe(as: context.caller) }
    }

}
