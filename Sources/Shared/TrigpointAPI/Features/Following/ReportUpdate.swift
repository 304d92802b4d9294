/// News of a report: a public update from staff, or an addition by its reporter.
public struct ReportUpdate: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<ReportUpdate>

    public var id: ID
    public var text: String
    /// False for a reporter's addition, which only they and members get.
    public var isPublic: Bool
    public var createdAt: Timestamp

    package init(id: ID, text: String, isPublic: Bool, createdAt: Timestamp) {
        self.id = id
        self.text = text
        self.isPublic = isPublic
        self.createdAt = createdAt
    }

    private enum CodingKeys: String, CodingKey {
        case id, text
        case isPublic = "is_public"
        case createdAt = "created_at"
    }
}

public struct UpdateDraft: Codable, Hashable, Sendable {
    public var text: String

    public init(text: String) {
        self.text = text
    }
}

/// A private link with which to follow, add to or erase a report on any device.
public struct FollowLink: Codable, Hashable, Sendable {
    public var url: String

    package init(url: String) {
        self.url = url
    }
}

extension API {
    private static let updatePath: PathTemplate = "\(prefix: reportPath)/updates/\(.update)"

    public static let updates = Endpoint<NoBody, Page<ReportUpdate>>(
        "listUpdates", .get, "\(prefix: reportPath)/updates", "A report's updates, oldest first.")

    public static let putUpdate = Endpoint<UpdateDraft, NoBody>(
        "putUpdate", .put, updatePath,
        "Posts a reviewer's public update, or the author's private addition. A repeat changes nothing.")

    public static let deleteUpdate = Endpoint<NoBody, NoBody>(
        "deleteUpdate", .delete, updatePath, "Deletes an update. For reviewers.")

    public static let createFollowLink = Endpoint<NoBody, FollowLink>(
        "createFollowLink", .post, "\(prefix: reportPath)/link", statuses: [201],
        "Makes a private link to a report in a public project. For its author.")
}

extension Parameter<ReportUpdate.ID> {
    public static let update = Self("update", "The update's id.")
}

extension Event.Action {
    public static let addressErased: Self = "address.erased"
    public static let updatePosted: Self = "update.posted"
    public static let updateDeleted: Self = "update.deleted"
    /// The reporter has added text or a photo.
    public static let reportAddedTo: Self = "report.added_to"
}
