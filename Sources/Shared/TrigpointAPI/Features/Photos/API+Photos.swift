extension API {
    static let photoPath: PathTemplate = "\(prefix: projectPath)/photos/\(.photo)"

    public static let thumbnail = Endpoint<NoBody, PictureBytes>(
        "getThumbnail", .get, "\(prefix: photoPath)/thumbnail", query: [Parameter.copy],
        "An upright JPEG of at most 400 px, with no metadata.")
    public static let preview = Endpoint<NoBody, PictureBytes>(
        "getPreview", .get, "\(prefix: photoPath)/preview", query: [Parameter.copy],
        "An upright JPEG of at most 2,048 px, with no metadata.")
    public static let original = Endpoint<NoBody, PictureBytes>(
        "getOriginal", .get, "\(prefix: photoPath)/original", "The bytes as they were sent. For members and the author."
    )
    public static let card = Endpoint<NoBody, PictureBytes>(
        "getCard", .get, "\(prefix: photoPath)/card", query: [Parameter.copy],
        "The public copy as a JPEG of at most 800 px.")
    public static let retouch = Endpoint<Retouch, Report>(
        "retouchPhoto", .put, "\(prefix: photoPath)/retouch", query: [Parameter.replacesFound],
        "Crops, turns, colours or blacks out a photo's public copy. For the author and reviewers.")
}

extension Parameter<String> {
    public static let copy = Self("copy", "Asks for the public copy. The value changes whenever that does.")
}

extension Event.Action {
    public static let reportRetouched: Self = "report.retouched"
}

extension Parameter<Photo.ID> {
    public static let photo = Self("photo", "The photo's id.")
}
