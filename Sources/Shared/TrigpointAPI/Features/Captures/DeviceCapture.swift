/// The position, time and sensor data that a device recorded when it took or picked a photo. The device signs its JSON
/// text.
public struct DeviceCapture: Codable, Hashable, Sendable {
    public var version: Int
    /// The SHA-256 hash of the photo.
    public var sha256: String
    public var projectID: Project.ID
    public var authorID: User.ID
    public var method: CaptureMethod
    /// When the photo was taken or picked, by the device's own clock.
    public var deviceTime: Timestamp
    public var utcOffset: UTCOffset
    /// The position: the centroid of the samples if `sampleCount` is set, or else the fix. Nil for a picked photo.
    public var latitude: Double?
    public var longitude: Double?
    /// `device` or `receiver`.
    public var positionSource: Source?
    /// The last position fix before the photo was taken.
    public var fix: ReceivedFix?
    public var sampleCount: Int?
    public var wasStill: Bool?
    /// Where the camera pointed, in degrees clockwise from `headingReference`.
    public var heading: Double?
    public var headingReference: HeadingReference?
    /// The camera's tilt in degrees from straight down: 90 is the horizon.
    public var tilt: Double?
    /// The last `ServerTime.token` that the device got.
    public var timeToken: String?
    /// The seconds that are known to have passed since then, on a clock that cannot be set.
    public var elapsedS: Double?
    /// The capture's place among those that this key has signed, from 1.
    public var number: Int?
    /// The SHA-256 hash of the previous capture's JSON text.
    public var previous: String?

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
        case version, sha256, method, latitude, longitude, fix, heading, tilt, number, previous
        case timeToken = "time_token"
        case elapsedS = "elapsed_s"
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
    /// The time of the fix, by the receiver's clock.
    public var time: Timestamp
    /// How many seconds old the fix was at the shutter, on a clock that cannot be set.
    public var ageS: Double?
    /// The name of a `ReceiverFix.Quality`. This and the properties below come only from an external receiver.
    public var quality: String?
    public var satellitesUsed: Int?
    public var hdop: Double?
    /// The number of satellites received, keyed by the name of their `Constellation`.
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
        case ageS = "age_s"
        case satellitesUsed = "satellites_used"
        case satellitesHeard = "satellites_heard"
        case accuracyM = "accuracy_m"
        case altitudeDatum = "altitude_datum"
    }
}

/// A `DeviceCapture` with its signature, as it is sent and stored.
public struct SignedCapture: Codable, Hashable, Sendable {
    /// The capture's JSON text. The signature covers exactly these UTF-8 bytes.
    public var record: String
    /// ECDSA with P-256 and SHA-256, as the 64 bytes r‖s in base64.
    public var signature: String?
    /// The signer's public key, in the format of `DeviceEnrolment.publicKey`.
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
