/// The metadata that a photo had when it arrived. It never changes; corrections are made on the report.
public struct CaptureRecord: Codable, Hashable, Sendable {
    public var version: Int
    public var projectID: Project.ID
    @Nullable public var authorID: User.ID?
    @Nullable public var latitude: Double?
    @Nullable public var longitude: Double?
    @Nullable public var positionSource: Source?
    @Nullable public var accuracyM: Double?
    /// The altitude in metres above `altitudeDatum`.
    @Nullable public var altitude: Double?
    @Nullable public var altitudeDatum: AltitudeDatum?
    /// Where the camera pointed, in degrees clockwise from `headingReference`.
    @Nullable public var heading: Double?
    @Nullable public var headingReference: HeadingReference?
    /// `sidecar` if the heading came from there. Otherwise it is omitted.
    public var headingSource: Source?
    @Nullable public var takenLocal: LocalTime?
    @Nullable public var timeSource: Source?
    @Nullable public var utcOffset: UTCOffset?
    @Nullable public var utcOffsetSource: OffsetSource?
    @Nullable public var gpsTime: Timestamp?
    @Nullable public var cameraMake: String?
    @Nullable public var cameraModel: String?
    /// What the photo's metadata or its sidecar says that it shows.
    public var caption: String?
    public var captionSource: Source?
    /// Whether the photo was taken or picked. This and the properties below are set only if the photo came with a
    /// `DeviceCapture`.
    @Nullable public var method: CaptureMethod?
    /// The camera's tilt in degrees from straight down: 90 is the horizon.
    @Nullable public var tilt: Double?
    /// The number of fixes that were averaged, if the position is their centroid.
    @Nullable public var sampleCount: Int?
    /// The last position fix before the photo was taken.
    @Nullable public var fix: ReceivedFix?
    @Nullable public var wasStill: Bool?
    /// When the photo was taken or picked, by the device's own clock.
    @Nullable public var deviceTime: Timestamp?
    /// The device's clock minus the server's, in seconds, when the report was sent.
    @Nullable public var clockErrorS: Int?
    /// The last time that the server had vouched for, plus what the device had counted since.
    public var notBefore: Timestamp?
    /// The capture rules that the photo broke, among those that the project had when it arrived.
    @Nullable public var brokenRules: [CaptureRule]?

    public init(
        version: Int = 1, projectID: Project.ID, authorID: User.ID? = nil, latitude: Double? = nil,
        longitude: Double? = nil, positionSource: Source? = nil, accuracyM: Double? = nil, altitude: Double? = nil,
        altitudeDatum: AltitudeDatum? = nil, heading: Double? = nil, headingReference: HeadingReference? = nil,
        takenLocal: LocalTime? = nil, timeSource: Source? = nil, utcOffset: UTCOffset? = nil,
        utcOffsetSource: OffsetSource? = nil, gpsTime: Timestamp? = nil, cameraMake: String? = nil,
        cameraModel: String? = nil, method: CaptureMethod? = nil, tilt: Double? = nil, sampleCount: Int? = nil,
        fix: ReceivedFix? = nil, wasStill: Bool? = nil, deviceTime: Timestamp? = nil, clockErrorS: Int? = nil,
        brokenRules: [CaptureRule]? = nil
    ) {
        self.version = version
        self.projectID = projectID
        self.authorID = authorID
        self.latitude = latitude
        self.longitude = longitude
        self.positionSource = positionSource
        self.accuracyM = accuracyM
        self.altitude = altitude
        self.altitudeDatum = altitudeDatum
        self.heading = heading
        self.headingReference = headingReference
        self.takenLocal = takenLocal
        self.timeSource = timeSource
        self.utcOffset = utcOffset
        self.utcOffsetSource = utcOffsetSource
        self.gpsTime = gpsTime
        self.cameraMake = cameraMake
        self.cameraModel = cameraModel
        self.method = method
        self.tilt = tilt
        self.sampleCount = sampleCount
        self.fix = fix
        self.wasStill = wasStill
        self.deviceTime = deviceTime
        self.clockErrorS = clockErrorS
        self.brokenRules = brokenRules
    }

    private enum CodingKeys: String, CodingKey {
        case version, latitude, longitude, altitude, heading, method, tilt, fix, caption
        case headingSource = "heading_source"
        case captionSource = "caption_source"
        case projectID = "project_id"
        case authorID = "author_id"
        case positionSource = "position_source"
        case accuracyM = "accuracy_m"
        case altitudeDatum = "altitude_datum"
        case headingReference = "heading_reference"
        case takenLocal = "taken_local"
        case timeSource = "time_source"
        case utcOffset = "utc_offset"
        case utcOffsetSource = "utc_offset_source"
        case gpsTime = "gps_time"
        case cameraMake = "camera_make"
        case cameraModel = "camera_model"
        case sampleCount = "sample_count"
        case wasStill = "was_still"
        case deviceTime = "device_time"
        case clockErrorS = "clock_error_s"
        case notBefore = "not_before"
        case brokenRules = "broken_rules"
    }
}
