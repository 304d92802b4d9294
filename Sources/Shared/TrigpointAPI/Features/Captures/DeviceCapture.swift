/// What a device knew at the moment when it took or picked a photo. Its JSON text is what the device signs.
public struct DeviceCapture: Codable, Hashable, Sendable {
    public var version: Int
    /// Of the photo.
    public var sha256: String
    public var projectID: Project.ID
    public var authorID: User.ID
    public var method: CaptureMethod
    /// By the device's own clock.
    public var deviceTime: Timestamp
    public var utcOffset: UTCOffset
    /// The centroid, if `sampleCount` is set, else the fix. A picked photo has neither.
    public var latitude: Double?
    public var longitude: Double?
    /// `device` or `receiver`.
    public var positionSource: Source?
    /// The last fix before the shutter.
    public var fix: ReceivedFix?
    public var sampleCount: Int?
    public var wasStill: Bool?
    /// Where the camera pointed, in degrees clockwise from `headingReference`.
    public var heading: Double?
    public var headingReference: HeadingReference?
    /// Degrees from straight down: 90 is the horizon.
    public var tilt: Double?

    public init(
        version: Int = 1, sha256: String, projectID: Project.ID, authorID: User.ID, method: CaptureMethod,
        deviceTime: Timestamp, utcOffset: UTCOffset, latitude: Double? = nil, longitude: Double? = nil,
        positionSource: Source? = nil, fix: ReceivedFix? = nil, sampleCount: Int? = nil, wasStill: Bool? = nil,
        heading: Double? = nil, headingReference: HeadingReference? = nil, tilt: Double? = nil
    ) {
        self.version = version
        self.sha256 = sha256
        self.projectID = projectID
        self.authorID = authorID
        self.method = method
        self.deviceTime = deviceTime
        self.utcOffset = utcOffset
        self.latitude = latitude
        self.longitude = longitude
        self.positionSource = positionSource
        self.fix = fix
        self.sampleCount = sampleCount
        self.wasStill = wasStill
        self.heading = heading
        self.headingReference = headingReference
        self.tilt = tilt
    }

    package enum CodingKeys: String, CodingKey {
        case version, sha256, method, latitude, longitude, fix, heading, tilt
        case projectID = "project_id"
        case authorID = "author_id"
        case deviceTime = "device_time"
        case utcOffset = "utc_offset"
        case positionSource = "position_source"
        case sampleCount = "sample_count"
        case wasStill = "was_still"
        case headingReference = "heading_reference"
    }
}

public struct ReceivedFix: Codable, Hashable, Sendable {
    public var latitude: Double
    public var longitude: Double
    public var accuracyM: Double
    public var altitude: Double?
    public var altitudeDatum: AltitudeDatum?
    /// By the receiver's clock.
    public var time: Timestamp
    /// This and the rest are only from an external receiver. It is the name of a `ReceiverFix.Quality`.
    public var quality: String?
    public var satellitesUsed: Int?
    public var hdop: Double?
    /// How many satellites it heard, by the name of their `Constellation`.
    public var satellitesHeard: [String: Int]?

    public init(
        latitude: Double, longitude: Double, accuracyM: Double, altitude: Double? = nil,
        altitudeDatum: AltitudeDatum? = nil, time: Timestamp
    ) {
        self.latitude = latitude
        self.longitude = longitude
        self.accuracyM = accuracyM
        self.altitude = altitude
        self.altitudeDatum = altitudeDatum
        self.time = time
    }

    package enum CodingKeys: String, CodingKey {
        case latitude, longitude, altitude, time, quality, hdop
        case satellitesUsed = "satellites_used"
        case satellitesHeard = "satellites_heard"
        case accuracyM = "accuracy_m"
        case altitudeDatum = "altitude_datum"
    }
}

/// A `DeviceCapture` as it travels and is stored.
public struct SignedCapture: Codable, Hashable, Sendable {
    /// Its JSON text. The signature is over exactly these UTF-8 bytes.
    public var record: String
    /// ECDSA with P-256 and SHA-256, as the 64 bytes r‖s in base64.
    public var signature: String?
    /// As in `DeviceEnrolment`.
    public var publicKey: String?

    public init(record: String, signature: String? = nil, publicKey: String? = nil) {
        self.record = record
        self.signature = signature
        self.publicKey = publicKey
    }

    private enum CodingKeys: String, CodingKey {
        case record, signature
        case publicKey = "public_key"
    }
}
