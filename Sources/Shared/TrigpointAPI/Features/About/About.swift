public struct Health: Codable, Hashable, Sendable {
    public var status: String

    package init(status: String) {
        self.status = status
    }
}

public struct About: Codable, Hashable, Sendable {
    public var version: String
    public var limits: Limits
    /// Whether an SMTP server is configured.
    public var canSendMail: Bool
    /// Whether a geocoder is configured.
    public var canFindAddresses: Bool
    /// Whether the models that find faces and writing are installed.
    public var canHideFaces: Bool?
    /// Whether the model for searching by picture is installed.
    public var canSearchByPicture: Bool?

    package init(version: String, limits: Limits, canSendMail: Bool, canFindAddresses: Bool) {
        self.canFindAddresses = canFindAddresses
        self.version = version
        self.limits = limits
        self.canSendMail = canSendMail
    }

    private enum CodingKeys: String, CodingKey {
        case version, limits
        case canSendMail = "can_send_mail"
        case canFindAddresses = "can_find_addresses"
        case canHideFaces = "can_hide_faces"
        case canSearchByPicture = "can_search_by_picture"
    }
}
