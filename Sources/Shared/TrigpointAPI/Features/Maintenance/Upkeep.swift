/// The storage that a project's originals use, including those in the bin. A shared file counts once for each report.
public struct ProjectStorage: Codable, Hashable, Sendable {
    public var slug: String
    public var name: String
    public var storedBytes: Int
    @Nullable public var quotaBytes: Int?

    package init(slug: String, name: String, storedBytes: Int, quotaBytes: Int?) {
        (self.slug, self.name, self.storedBytes) = (slug, name, storedBytes)
        self.quotaBytes = quotaBytes
    }

    private enum CodingKeys: String, CodingKey {
        case slug, name
        case storedBytes = "stored_bytes"
        case quotaBytes = "quota_bytes"
    }
}

public struct Quota: Codable, Hashable, Sendable {
    /// Nil for no limit.
    public var bytes: Int?

    public init(bytes: Int?) { self.bytes = bytes }

    private enum CodingKeys: String, CodingKey { case bytes = "quota_bytes" }
}

/// A background job whose last attempt failed.
public struct FailedJob: Codable, Hashable, Sendable, Identifiable {
    public var id: Int
    public var kind: String
    public var attempts: Int
    public var error: String
    public var createdAt: Timestamp
    /// When the job will be retried, or nil if it will not be.
    @Nullable public var nextAttemptAt: Timestamp?

    package init(id: Int, kind: String, attempts: Int, error: String, createdAt: Timestamp, nextAttemptAt: Timestamp?) {
        (self.id, self.kind, self.attempts, self.error, self.createdAt) = (id, kind, attempts, error, createdAt)
        self.nextAttemptAt = nextAttemptAt
    }

    private enum CodingKeys: String, CodingKey {
        case id, kind, attempts, error
        case createdAt = "created_at"
        case nextAttemptAt = "next_attempt_at"
    }
}
