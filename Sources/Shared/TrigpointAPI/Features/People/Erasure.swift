/// The records that projects keep under a person's name after their account is deleted.
public struct KeptRecords: Codable, Hashable, Sendable {
    public struct KeepingProject: Codable, Hashable, Sendable {
        public var slug: String
        public var name: String
        /// The number of the person's reports that the project keeps. If zero, it keeps only decisions, notes or
        /// answers.
        public var reports: Int

        package init(slug: String, name: String, reports: Int) {
            self.slug = slug
            self.name = name
            self.reports = reports
        }
    }

    public var kept: [KeepingProject]

    package init(kept: [KeepingProject]) { self.kept = kept }
}

public struct UserErasure: Codable, Hashable, Sendable {
    /// Also erases the person's answers to tasks, and what they sent to projects that keep records.
    public var includingRecords: Bool?

    public init(includingRecords: Bool? = nil) { self.includingRecords = includingRecords }

    private enum CodingKeys: String, CodingKey {
        case includingRecords = "including_records"
    }
}

public struct ErasedContributions: Codable, Hashable, Sendable {
    public var reports: Int

    package init(reports: Int) { self.reports = reports }
}
