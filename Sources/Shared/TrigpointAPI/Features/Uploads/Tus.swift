/// The id of a tus upload. It is the last part of the upload's URL.
public typealias UploadID = Identifier<UploadBytes>

/// The constants of the tus resumable upload protocol.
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
