/// A recording that belongs to a report, stored as it was made.
public struct VoiceNote: Codable, Hashable, Sendable {
    public static let maxSeconds = 600
    public static let maxBytes = 25_000_000

    /// The URL of the recording. It supports range requests.
    public var url: String
    /// `audio/webm` or `audio/mp4`.
    public var mediaType: String
    public var durationS: Double
    public var byteCount: Int
    public var sha256: String

    package init(url: String, mediaType: String, durationS: Double, byteCount: Int, sha256: String) {
        self.url = url
        self.mediaType = mediaType
        self.durationS = durationS
        self.byteCount = byteCount
        self.sha256 = sha256
    }

    private enum CodingKeys: String, CodingKey {
        case url, sha256
        case mediaType = "media_type"
        case durationS = "duration_s"
        case byteCount = "byte_count"
    }
}
