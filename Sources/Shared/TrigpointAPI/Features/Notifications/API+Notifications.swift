extension API {
    private static let pushPath: PathTemplate = "\(prefix: root)/account/push-subscription"

    public static let inbox = Endpoint<NoBody, Inbox>(
        "getInbox", .get, "\(prefix: root)/notifications", query: paging, "Your notifications, of all projects.")
    public static let markInboxRead = Endpoint<NoBody, NoBody>(
        "markInboxRead", .post, "\(prefix: root)/notifications/read", "Marks them all as read.")
    public static let channels = Endpoint<NoBody, NotificationChannels>(
        "getNotificationChannels", .get, "\(prefix: root)/account/notification-channels",
        "Where else your notifications go.")
    public static let chooseMail = Endpoint<MailChoice, NotificationChannels>(
        "chooseNotificationMail", .put, "\(prefix: root)/account/notification-mail",
        "Switches notifications by e-mail on or off. A guest is first mailed a link to confirm with.")
    public static let subscribe = Endpoint<PushSubscription, NoBody>(
        "subscribeToPush", .put, pushPath, "Pushes your notifications to a browser for as long as this sign-in lasts.")
    public static let testPush = Endpoint<NoBody, NoBody>(
        "testPush", .post, "\(prefix: pushPath)/test",
        "Pushes a test message to this sign-in's browser, if it has subscribed.")
    public static let unsubscribe = Endpoint<NoBody, NoBody>(
        "unsubscribeFromPush", .delete, pushPath, "Ends that.")
}
