/// The size limits that a server puts on requests. Its operator can change each one.
public struct Limits: Codable, Hashable, Sendable {
    public var maxPhotoBytes: Int
    public var maxPhotoPixels: Int
    public var maxPhotosPerReport: Int
    public var maxJSONBytes: Int
    public var maxJSONDepth: Int
    public var maxVideoBytes = 500_000_000
    public var maxVideoSeconds = 300

    public init(
        maxPhotoBytes: Int = 100_000_000, maxPhotoPixels: Int = 200_000_000, maxPhotosPerReport: Int = 50,
        maxJSONBytes: Int = 1_000_000, maxJSONDepth: Int = 64
    ) {
        self.maxPhotoBytes = maxPhotoBytes
        self.maxPhotoPixels = maxPhotoPixels
        self.maxPhotosPerReport = maxPhotosPerReport
        self.maxJSONBytes = maxJSONBytes
        self.maxJSONDepth = maxJSONDepth
    }

    /// Whether a video is short enough. It may be five seconds over, because a recorder takes a moment to stop.
    public func allows(videoSeconds: Double) -> Bool { videoSeconds <= Double(maxVideoSeconds + 5) }

    private enum CodingKeys: String, CodingKey {
        case maxPhotoBytes = "max_photo_bytes"
        case maxPhotoPixels = "max_photo_pixels"
        case maxPhotosPerReport = "max_photos_per_report"
        case maxJSONBytes = "max_json_bytes"
        case maxJSONDepth = "max_json_depth"
        case maxVideoBytes = "max_video_bytes"
        case maxVideoSeconds = "max_video_seconds"
    }
}
