extension API {
    private static let uploadsPath: PathTemplate = "\(prefix: root)/uploads"
    private static let uploadPath: PathTemplate = "\(prefix: uploadsPath)/\(.upload)"

    public static let uploadOptions = Endpoint<NoBody, NoBody>(
        "describeUploads", .options, uploadsPath, "tus 1.0.0: the extensions and the largest size.")
    public static let createUpload = Endpoint<NoBody, NoBody>(
        "createUpload", .post, uploadsPath, statuses: [201],
        "tus 1.0.0: starts an upload of `Upload-Length` bytes, at the URL in `Location`.")
    public static let uploadOffset = Endpoint<NoBody, NoBody>(
        "getUploadOffset", .head, uploadPath, statuses: [200], "tus 1.0.0: `Upload-Offset` says how much is stored.")
    public static let appendToUpload = Endpoint<UploadBytes, NoBody>(
        "appendToUpload", .patch, uploadPath,
        "tus 1.0.0: appends at `Upload-Offset`. If the link is cut, what arrived is kept.")
    public static let cancelUpload = Endpoint<NoBody, NoBody>(
        "cancelUpload", .delete, uploadPath, "tus 1.0.0: discards an upload.")
}

extension Parameter<UploadID> {
    public static let upload = Self("upload", "The upload's id.")
}
