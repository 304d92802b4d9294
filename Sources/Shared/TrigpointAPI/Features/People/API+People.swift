extension API {
    private static let personPath: PathTemplate = "\(prefix: projectPath)/people/\(.user)"
    private static let ownPicturePath: PathTemplate = "\(prefix: root)/account/picture"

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
        "A ZIP of your account and of all that you have sent.")
    public static let previewAccountDeletion = Endpoint<NoBody, KeptRecords>(
        "previewAccountDeletion", .get, "\(prefix: root)/account/deletion",
        "The projects that will keep what you sent, under your name, if you delete your account.")
    public static let deleteAccount = Endpoint<AccountDeletion, NoBody>(
        "deleteAccount", .post, "\(prefix: root)/account/deletion",
        "Erases your details and what you sent, but for answers to tasks and what is in projects that keep records.")

    public static let userData = Endpoint<NoBody, FileBytes>(
        "getUserData", .get, "\(prefix: root)/users/\(.user)/data",
        "A ZIP of someone's account and of all that they have sent. For admins.")
    public static let eraseUser = Endpoint<UserErasure, KeptRecords>(
        "eraseUser", .post, "\(prefix: root)/users/\(.user)/erasure",
        "Deletes someone's account as they could themselves, or with their records. Says what stays. For admins.")
    public static let eraseContributions = Endpoint<NoBody, ErasedContributions>(
        "eraseContributions", .post, "\(prefix: personPath)/erasure",
        "Erases all that one person, given by name or id, has sent to the project. For owners.")
}
