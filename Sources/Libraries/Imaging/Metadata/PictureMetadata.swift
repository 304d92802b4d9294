/// What the camera recorded, from EXIF or else XMP. A value that is malformed or out of range is nil.
public struct PictureMetadata: Sendable, Codable, Equatable {
    /// Degrees north and east. Both are present or neither, and they are never both zero.
    public var latitude, longitude: Double?
    /// Metres above sea level.
    public var altitude: Double?
    /// The horizontal error of the position, in metres.
    public var accuracy: Double?
    /// The camera's direction in degrees clockwise from north, in `0..<360`.
    public var heading: Double?
    public var headingIsMagnetic = false
    /// The camera's clock, in no particular zone: `2023-12-30T23:04:21`.
    public var takenLocal: String?
    /// The zone of `takenLocal`: `+02:00`.
    public var utcOffset: String?
    /// The time of the fix: `2018-07-25T14:34:23Z`.
    public var gpsTime: String?
    /// The camera's make and model: at most 100 characters each, with no control characters.
    public var make, model: String?
    /// What someone wrote about the picture: at most 2,000 characters, with no control characters but line feeds.
    public var caption: String?

    public init() {}
}
