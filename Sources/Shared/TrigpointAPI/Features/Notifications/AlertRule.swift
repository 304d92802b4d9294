/// Tells some members at once when a report gets a certain value.
public struct AlertRule: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<AlertRule>

    public var id: ID
    /// The field's key.
    public var field: String
    /// Matches the whole value, or one item of a list. Case and accents are ignored.
    public var value: String
    public var recipients: [Person]

    package init(id: ID, field: String, value: String, recipients: [Person]) {
        self.id = id
        self.field = field
        self.value = value
        self.recipients = recipients
    }
}

public struct AlertDraft: Codable, Hashable, Sendable {
    public var field: String
    public var value: String
    /// The user names of members.
    public var recipients: [String]

    public init(field: String, value: String, recipients: [String]) {
        self.field = field
        self.value = value
        self.recipients = recipients
    }
}

/// Whether a reviewer gets a project's daily digest.
public struct DigestChoice: Codable, Hashable, Sendable {
    public var isWanted: Bool

    public init(isWanted: Bool) {
        self.isWanted = isWanted
    }

    private enum CodingKeys: String, CodingKey {
        case isWanted = "is_wanted"
    }
}

extension API {
    private static let alertPath: PathTemplate = "\(prefix: projectPath)/alerts/\(.alert)"
    private static let digestPath: PathTemplate = "\(prefix: projectPath)/digest"

    public static let alerts = Endpoint<NoBody, Page<AlertRule>>(
        "listAlerts", .get, "\(prefix: projectPath)/alerts", "The rules for alerts. For owners.")
    public static let putAlert = Endpoint<AlertDraft, AlertRule>(
        "putAlert", .put, alertPath, "Adds or replaces a rule. For owners.")
    public static let deleteAlert = Endpoint<NoBody, NoBody>(
        "deleteAlert", .delete, alertPath, "Removes a rule. For owners.")
    public static let digest = Endpoint<NoBody, DigestChoice>(
        "getDigest", .get, digestPath, "Whether you get the daily digest. For reviewers.")
    public static let chooseDigest = Endpoint<DigestChoice, NoBody>(
        "chooseDigest", .put, digestPath, "Switches your daily digest on or off. For reviewers.")
}

extension Parameter<AlertRule.ID> {
    public static let alert = Self("alert", "The rule's id.")
}
