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
        "A ZIP of your account, reports, originals, comments, votes and the places that you follow.")
    public static let deleteAccount = Endpoint<AccountDeletion, NoBody>(
        "deleteAccount", .post, "\(prefix: root)/account/deletion",
        "Erases your details, comments and votes, and deletes your reports, but for those sent for a task.")
}
