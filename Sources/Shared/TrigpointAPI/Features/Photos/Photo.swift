public struct Photo: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<Photo>

    public var id: ID
    /// The size in pixels, with the photo turned upright.
    public var width: Int
    public var height: Int
    public var thumbnailURL: String
    public var previewURL: String
    /// The URL of the public copy, sized for a card in the feed.
    public var cardURL: String?
    /// This and the properties below are set only for callers who may download the original.
    public var originalURL: String?
    public var sha256: String?
    public var mediaType: String?
    public var byteCount: Int?
    public var fileName: String?
    public var capture: CaptureRecord?
    /// Where the camera pointed, in degrees from true north. `capture` has the value as it was recorded.
    public var trueHeading: Double?
    public var signature: PhotoSignature?
    /// Omitted until someone has drawn on the photo.
    public var annotations: Annotations?
    /// The retouched copy that the public sees, if there is one. Only members and the author get this.
    public var publicCopy: PublicCopy?
    /// How far faces and writing have been hidden, in a project that hides them. Only members and the author get this.
    public var hiding: Hiding?
    /// The video that this photo is the poster of. Only members and the author get this.
    public var video: Video?

    package init(
        id: ID, width: Int, height: Int, thumbnailURL: String, previewURL: String, originalURL: String? = nil,
        sha256: String? = nil, mediaType: String? = nil, byteCount: Int? = nil, fileName: String? = nil,
        capture: CaptureRecord? = nil, signature: PhotoSignature? = nil
    ) {
        self.id = id
        self.width = width
        self.height = height
        self.thumbnailURL = thumbnailURL
        self.previewURL = previewURL
        self.originalURL = originalURL
        self.sha256 = sha256
        self.mediaType = mediaType
        self.byteCount = byteCount
        self.fileName = fileName
        self.capture = capture
        self.signature = signature
    }

    private enum CodingKeys: String, CodingKey {
        case id, width, height, sha256, capture, signature, annotations, hiding, video
        case trueHeading = "true_heading"
        case thumbnailURL = "thumbnail_url"
        case previewURL = "preview_url"
        case cardURL = "card_url"
        case publicCopy = "public_copy"
        case originalURL = "original_url"
        case mediaType = "media_type"
        case byteCount = "byte_count"
        case fileName = "file_name"
    }
}
