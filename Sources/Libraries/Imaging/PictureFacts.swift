/// What a picture's headers say.
public struct PictureFacts: Sendable, Codable, Equatable {
    public var format: PictureFormat
    /// In pixels, once the picture is upright.
    public var width, height: Int
    public var metadata: PictureMetadata

    public init(format: PictureFormat, width: Int, height: Int, metadata: PictureMetadata = PictureMetadata()) {
        self.format = format
        self.width = width
        self.height = height
        self.metadata = metadata
    }
}
