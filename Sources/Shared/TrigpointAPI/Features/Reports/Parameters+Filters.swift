extension Parameter<String> {
    public static let search = Self(
        "q",
        "Words, or parts of words, that must all occur in the title, description, town, field values, file names or photos. "
            + "Case and accents are ignored.")
    public static let author = Self("author", "Only reports by this user name.")
    public static let status = Self("status", "Only reports with this status.")
    public static let ward = Self("ward", "Only reports in the ward of this name.")
    public static let client = Self("client", "Only reports in the jobs of the client of this name. For members.")
    public static let contentType = Self("form", "Only reports of the content type whose form has this key.")

    public static func field(_ key: String) -> Self {
        Self(
            "field.\(key)",
            "Only reports whose field \(key) has this value, or has it in its list. Case and accents are ignored.")
    }

    public static func minimum(ofField key: String) -> Self {
        Self(
            "field.\(key).min", "Only reports whose field \(key) has at least this number, or this date or a later one."
        )
    }

    public static func maximum(ofField key: String) -> Self {
        Self(
            "field.\(key).max",
            "Only reports whose field \(key) has at most this number, or this date or an earlier one.")
    }
}

extension Parameter<Bool> {
    public static let awaitsRelease = Self("awaits_release", "Only reports that await release (true), or the others.")
    public static let hidden = Self(
        "hidden", "Only reports that are pending, flagged or removed (true), or the others.")
    public static let located = Self("located", "Only reports with a position (true) or without one (false).")
    public static let open = Self("open", "Only reports whose status means open or scheduled (true), or the others.")
}

extension Parameter<CalendarDate> {
    public static let from = Self("from", "Only reports taken on or after this local date.")
    public static let to = Self("to", "Only reports taken on or before this local date.")
}

extension Parameter<Timestamp> {
    public static let dueBefore = Self("due_before", "Only open reports that are overdue at this moment. For members.")
    public static let createdFrom = Self("created_from", "Only reports received at or after this moment.")
    public static let createdTo = Self("created_to", "Only reports received at or before this moment.")
}

extension Parameter<Crew.ID> {
    public static let sentTo = Self("crew", "Only reports that were sent to this crew. For members.")
}

extension Parameter<Int> {
    public static let reference = Self("reference", "Only the report with this reference number.")
}
