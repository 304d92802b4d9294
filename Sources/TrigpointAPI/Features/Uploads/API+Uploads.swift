/// Names a tus upload. It is the last part of the upload's URL.
public typealias UploadID = Identifier<UploadBytes>

/// The names that the tus resumable upload protocol fixes.
public enum Tus {
    public static let version = "1.0.0"
    public static let mediaType = "application/offset+octet-stream"

    public static let resumableHeader = "Tus-Resumable"
    public static let lengthHeader = "Upload-Length"
    public static let offsetHeader = "Upload-Offset"
    public static let metadataHeader = "Upload-Metadata"
    public static let expiresHeader = "Upload-Expires"
    /// The key of `Upload-Metadata` that holds the photo's file name.
    public static let fileNameKey = "filename"
}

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
