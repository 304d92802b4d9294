import TrigpointCore

public struct MailRequest: Codable, Hashable, Sendable {
    public static let maxRecipients = 20

    /// An id chosen by the client, so that a retry sends nothing twice.
    public var id: Mail.ID?
    public var reports: [Report.ID]
    public var recipients: [String]
    public var subject: String
    public var message: String?
    /// Sends copies that carry the time, the position and the job, in place of the originals.
    public var stamp: Bool?
    /// Sends copies with their marks drawn in, in place of the originals.
    public var marks: Bool?

    public init(id: Mail.ID? = nil, reports: [Report.ID], recipients: [String], subject: String, message: String? = nil)
    {
        self.id = id
        self.reports = reports
        self.recipients = recipients
        self.subject = subject
        self.message = message
    }
}

/// Reports that a member sent by e-mail.
public struct Mail: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<Mail>

    public var id: ID
    public var sender: Person
    public var subject: String
    public var message: String
    public var reports: [Report.ID]
    public var recipients: [MailRecipient]
    /// Whether the photos were sent as a link because they were too large to attach.
    public var asLink: Bool
    /// When the link expires. Nil if there is no link, or it no longer works.
    @Nullable public var linkExpiresAt: Timestamp?
    public var createdAt: Timestamp

    package init(
        id: ID, sender: Person, subject: String, message: String, reports: [Report.ID], recipients: [MailRecipient],
        asLink: Bool, linkExpiresAt: Timestamp?, createdAt: Timestamp
    ) {
        self.id = id
        self.sender = sender
        self.subject = subject
        self.message = message
        self.reports = reports
        self.recipients = recipients
        self.asLink = asLink
        self.linkExpiresAt = linkExpiresAt
        self.createdAt = createdAt
    }

    private enum CodingKeys: String, CodingKey {
        case id, sender, subject, message, reports, recipients
        case asLink = "as_link"
        case linkExpiresAt = "link_expires_at"
        case createdAt = "created_at"
    }
}

public struct MailRecipient: Codable, Hashable, Sendable {
    public var address: String
    public var progress: DeliveryProgress

    package init(address: String, progress: DeliveryProgress) {
        self.address = address
        self.progress = progress
    }
}
