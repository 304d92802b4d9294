/// What a file beside a photo says about it, such as an XMP sidecar. Each fact counts only if the photo lacks it.
public struct SidecarFacts: Codable, Hashable, Sendable {
    public var latitude: Double?
    public var longitude: Double?
    /// Metres above sea level.
    public var altitude: Double?
    public var heading: Double?
    /// `true_north`, which is the default, or `magnetic_north`.
    public var headingReference: HeadingReference?
    /// The time on the camera's clock.
    public var takenLocal: LocalTime?
    public var utcOffset: UTCOffset?
    /// The moment, for a file that gives it in UTC and not as the clock showed it.
    public var takenAt: Timestamp?
    public var caption: String?

    public init() {}

    private enum CodingKeys: String, CodingKey {
        case latitude, longitude, altitude, heading, caption
        case headingReference = "heading_reference"
        case takenLocal = "taken_local"
        case utcOffset = "utc_offset"
        case takenAt = "taken_at"
    }
}
