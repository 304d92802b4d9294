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
