public struct Health: Codable, Hashable, Sendable {
    public var status: String

    package init(status: String) {
        self.status = status
    }
}

public struct About: Codable, Hashable, Sendable {
    public var version: String
    public var limits: Limits
    /// Whether it has an SMTP server.
    public var canSendMail: Bool
    /// Whether it has a geocoder.
    public var canFindAddresses: Bool

    package init(version: String, limits: Limits, canSendMail: Bool, canFindAddresses: Bool) {
        self.canFindAddresses = canFindAddresses
        self.version = version
        self.limits = limits
        self.canSendMail = canSendMail
    }

    public init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        version = try container.decode(String.self, forKey: .version)
        limits = try container.decode(Limits.self, forKey: .limits)
        // Earlier servers do not say.
        canSendMail = try container.decodeIfPresent(Bool.self, forKey: .canSendMail) ?? false
        canFindAddresses = try container.decodeIfPresent(Bool.self, forKey: .canFindAddresses) ?? false
    }

    private enum CodingKeys: String, CodingKey {
        case version, limits
        case canSendMail = "can_send_mail"
        case canFindAddresses = "can_find_addresses"
    }
}

/// What a server accepts. Its operator can change each.
public struct Limits: Codable, Hashable, Sendable {
    public var maxPhotoBytes: Int
    public var maxPhotoPixels: Int
    public var maxPhotosPerReport: Int
    public var maxJSONBytes: Int
    public var maxJSONDepth: Int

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

    private enum CodingKeys: String, CodingKey {
        case maxPhotoBytes = "max_photo_bytes"
        case maxPhotoPixels = "max_photo_pixels"
        case maxPhotosPerReport = "max_photos_per_report"
        case maxJSONBytes = "max_json_bytes"
        case maxJSONDepth = "max_json_depth"
    }
}
