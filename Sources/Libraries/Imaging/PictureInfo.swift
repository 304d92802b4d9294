/// The format, size and metadata in a picture's headers.
public struct PictureInfo: Sendable, Codable, Equatable {
    public var format: PictureFormat
    /// The size in pixels, once the picture is upright.
    public var width, height: Int
    public var metadata: PictureMetadata

    public init(format: PictureFormat, width: Int, height: Int, metadata: PictureMetadata = PictureMetadata()) {
        self.format = format
        self.width = width
        self.height = height
        self.metadata = metadata
    }
}
