extension API {
    public static let mutes = Endpoint<NoBody, Page<Person>>(
        "listMutes", .get, "\(prefix: root)/account/mutes", "The people whom you have muted.")

    public static let mute = Endpoint<NoBody, NoBody>(
        "mute", .put, "\(prefix: mutes.path)/\(.user)",
        "Keeps someone's posts and comments out of your feeds and notifications. They are not told.")

    public static let unmute = Endpoint<NoBody, NoBody>("unmute", .delete, mute.path, "Ends that.")
}
