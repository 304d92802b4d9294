extension API {
    private static let personPath: PathTemplate = "\(prefix: projectPath)/people/\(.user)"
    private static let ownPicturePath: PathTemplate = "\(prefix: root)/account/picture"
    private static let pushPath: PathTemplate = "\(prefix: root)/account/push-subscription"

    public static let checkNickname = Endpoint<NoBody, NicknameCheck>(
        "checkNickname", .get, "\(prefix: projectPath)/nickname", query: [Parameter.nickname],
        "Whether someone could join under a nickname.")
    public static let participate = Endpoint<ParticipationRequest, Joined>(
        "participate", .post, "\(prefix: projectPath)/participants",
        "Joins an open project, with your account or with a new one that has only a nickname.")
    public static let profile = Endpoint<NoBody, Profile>(
        "getProfile", .get, personPath, "The profile of someone whose posts or comments you can see here.")
    public static let portrait = Endpoint<NoBody, PictureBytes>(
        "getProfilePicture", .get, "\(prefix: personPath)/picture", "Their picture, a square JPEG.")
    public static let ownProfile = Endpoint<NoBody, Profile>(
        "getOwnProfile", .get, "\(prefix: root)/account/profile", "Your profile.")
    public static let editProfile = Endpoint<ProfileEdit, Profile>(
        "editProfile", .patch, "\(prefix: root)/account/profile", "Changes the values that are given.")
    public static let ownPortrait = Endpoint<NoBody, PictureBytes>(
        "getOwnPicture", .get, ownPicturePath, "Your picture.")
    public static let setPortrait = Endpoint<FileBytes, Profile>(
        "setOwnPicture", .put, ownPicturePath, "Makes the middle of a picture yours. The file itself is not kept.")
    public static let removePortrait = Endpoint<NoBody, NoBody>(
        "removeOwnPicture", .delete, ownPicturePath, "Removes your picture.")
    public static let ownData = Endpoint<NoBody, FileBytes>(
        "getOwnData", .get, "\(prefix: root)/account/data",
        "A ZIP of your account, reports, originals, comments, votes and the places that you follow.")
    public static let deleteAccount = Endpoint<AccountDeletion, NoBody>(
        "deleteAccount", .post, "\(prefix: root)/account/deletion",
        "Erases your details, comments and votes, and deletes your reports, but for those sent for a task.")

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
    public static let unsubscribe = Endpoint<NoBody, NoBody>(
        "unsubscribeFromPush", .delete, pushPath, "Ends that.")
}

extension Parameter<String> {
    public static let nickname = Self("name", "The nickname.")
}
