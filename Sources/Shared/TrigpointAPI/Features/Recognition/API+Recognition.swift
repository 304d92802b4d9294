extension API {
    public static let pictureSearch = Endpoint<NoBody, PictureMatches>(
        "searchByPicture", .get, "\(prefix: projectPath)/picture-search",
        query: [Parameter.picture, Parameter.like, Parameter.limit] + filters,
        "The reports whose photos best fit a description, or are most like another photo. For members.")
    public static let recognition = Endpoint<NoBody, Recognised>(
        "getRecognition", .get, "\(prefix: reportPath)/recognition",
        "The writing in a report's photos, and the values that they suggest. For members.")
}

extension Parameter<String> {
    public static let picture = Self("picture", "What the photo shows, in English.")
}

extension Parameter<Photo.ID> {
    public static let like = Self("like", "The photo that the results should resemble.")
}

extension Parameter<Bool> {
    public static let replacesFound = Self(
        "replaces_found", "Whether to remove the automatic blackouts that the body leaves out. Without it, they stay.")
}
