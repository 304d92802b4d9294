public struct PasswordChange: Codable, Hashable, Sendable {
    /// Can be omitted if the account has no password yet.
    public var currentPassword: String
    public var newPassword: String

    public init(currentPassword: String, newPassword: String) {
        self.currentPassword = currentPassword
        self.newPassword = newPassword
    }

    public init(from decoder: any Decoder) throws {
        let values = try decoder.container(keyedBy: CodingKeys.self)
        currentPassword = try values.decodeIfPresent(String.self, forKey: .currentPassword) ?? ""
        newPassword = try values.decode(String.self, forKey: .newPassword)
    }

    private enum CodingKeys: String, CodingKey {
        case currentPassword = "current_password"
        case newPassword = "new_password"
    }
}

public struct PasswordReset: Codable, Hashable, Sendable {
    /// The last part of the reset link.
    public var secret: String
    public var password: String

    public init(secret: String, password: String) {
        self.secret = secret
        self.password = password
    }
}

public struct ResetLink: Codable, Hashable, Sendable {
    public var url: String
    public var expiresAt: Timestamp

    package init(url: String, expiresAt: Timestamp) {
        self.url = url
        self.expiresAt = expiresAt
    }

    private enum CodingKeys: String, CodingKey {
        case url
        case expiresAt = "expires_at"
    }
}

public struct ResetRequest: Codable, Hashable, Sendable {
    /// A user name or an e-mail address.
    public var login: String

    public init(login: String) { self.login = login }
}
