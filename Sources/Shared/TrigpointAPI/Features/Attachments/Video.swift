/// A video of a report, stored as it was sent. The `Photo` that holds it is its poster.
public struct Video: Codable, Hashable, Sendable {
    /// The longest that a QuickTime file can last and still be the moving part of a Live Photo.
    public static let maxLivePhotoSeconds = 6

    /// The URL of the original. It supports range requests.
    public var url: String
    /// The URL of a 720p H.264 copy, if some browsers cannot play the original. It answers 409 until the copy is made.
    public var copyURL: String?
    public var fileName: String?
    /// `video/mp4`, `video/quicktime` or `video/webm`.
    public var mediaType: String
    public var durationS: Double
    public var byteCount: Int
    /// The hash that the photo's signed record names.
    public var sha256: String

    package init(
        url: String, copyURL: String?, fileName: String?, mediaType: String, durationS: Double, byteCount: Int,
        sha256: String
    ) {
        self.url = url
        self.copyURL = copyURL
        self.fileName = fileName
        self.mediaType = mediaType
        self.durationS = durationS
        self.byteCount = byteCount
        self.sha256 = sha256
    }

    private enum CodingKeys: String, CodingKey {
        case url, sha256
        case copyURL = "copy_url"
        case fileName = "file_name"
        case mediaType = "media_type"
        case durationS = "duration_s"
        case byteCount = "byte_count"
    }
}

/// A video that follows its report, so that it does not delay the photos.
public struct VideoDraft: Codable, Hashable, Sendable {
    /// A finished tus upload.
    public var upload: UploadID
    public var capture: SignedCapture?
    /// The device's time when it sends, from which the server works out its clock error.
    public var sentAt: Timestamp?

    public init(upload: UploadID, capture: SignedCapture? = nil, sentAt: Timestamp? = nil) {
        self.upload = upload
        self.capture = capture
        self.sentAt = sentAt
    }

    private enum CodingKeys: String, CodingKey {
        case upload, capture
        case sentAt = "sent_at"
    }
}

extension Photo {
    /// The hash of the file that was sent: the video's if this is a poster.
    public var sentSHA256: String? { video?.sha256 ?? sha256 }
    public var sentFileName: String? { video?.fileName ?? fileName }
}
