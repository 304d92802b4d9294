/// Who is behind a nickname in a contest. Only they and the project's owners get this.
public struct Entrant: Codable, Hashable, Sendable {
    /// It is published with a winning entry, and in the credit of a photo with a free licence.
    public var realName: String
    /// An e-mail address or a phone number. It is never published.
    public var contact: String

    public init(realName: String, contact: String) {
        self.realName = realName
        self.contact = contact
    }

    private enum CodingKeys: String, CodingKey {
        case contact
        case realName = "real_name"
    }
}
