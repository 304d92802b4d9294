extension API {
    private static let annotationsPath: PathTemplate = "\(prefix: photoPath)/annotations"

    public static let annotations = Endpoint<NoBody, Annotations>(
        "getAnnotations", .get, annotationsPath, "The arrows, boxes and text over a photo. For members.")
    public static let editAnnotations = Endpoint<AnnotationsEdit, Annotations>(
        "editAnnotations", .put, annotationsPath, "Replaces a photo's marks, unless nothing changed. For reviewers.")
}
