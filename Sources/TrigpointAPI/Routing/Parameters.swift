extension Parameter<String> {
    public static let project = Self("slug", "The project's short name.")
    public static let user = Self("user", "A user name.")
    public static let cursor = Self("cursor", "The `next_cursor` of the page before.")
    public static let search = Self(
        "q",
        "Words, or parts of words, that must all occur in the title, description, town, field values or file names. "
            + "Case and accents are ignored.")
    public static let author = Self("author", "Only reports by this user name.")
    public static let status = Self("status", "Only reports with this status.")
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

extension Parameter<Int> {
    public static let limit = Self("limit", "How many to return, from 1 to 1,000.")
}

extension Parameter<Double> {
    public static let zoom = Self("zoom", "The web map's zoom level, from 0 to 24.")
}

extension Parameter<Bool> {
    public static let located = Self("located", "Only reports with a position (true) or without one (false).")
}

extension Parameter<BoundingBox> {
    public static let bbox = Self("bbox", "west,south,east,north. West > east crosses the antimeridian.")
}

extension Parameter<CalendarDate> {
    public static let from = Self("from", "Only reports taken on or after this local date.")
    public static let to = Self("to", "Only reports taken on or before this local date.")
}

extension Parameter<Report.ID> {
    public static let report = Self("id", "The report's id.")
    public static let aboutReport = Self("report", "Only events about this report.")
}

extension Parameter<Photo.ID> {
    public static let photo = Self("photo", "The photo's id.")
}

extension Parameter<UploadID> {
    public static let upload = Self("upload", "The upload's id.")
}

extension Parameter<Token.ID> {
    public static let token = Self("token", "The token's id, not its secret.")
}

extension Parameter<Invitation.ID> {
    public static let invitation = Self("invitation", "The invitation's id, not its secret.")
}

extension Parameter<Device.ID> {
    public static let device = Self("device", "The device's id.")
}

extension Parameter<Timestamp> {
    public static let createdFrom = Self("created_from", "Only reports received at or after this moment.")
    public static let createdTo = Self("created_to", "Only reports received at or before this moment.")
}
