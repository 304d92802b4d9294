public struct ImportColumn: Codable, Hashable, Sendable {
    public typealias Visibility = Keyword<ImportColumn>

    public var heading: String
    /// What the column is imported as: `id`, `latitude`, `longitude`, `position`, `title`, `description`, `created_at`,
    /// `status`, `cleaned_at`, `photo`, `time_of_day`, `votes`, `field.KEY` or `ignore`.
    public var target: String
    /// The column's first non-empty value.
    public var example: String
    /// Who will see the column's values. Omitted for a column that is ignored.
    public var visibility: Visibility?

    package init(heading: String, target: String, example: String, visibility: Visibility? = nil) {
        self.heading = heading
        self.target = target
        self.example = example
        self.visibility = visibility
    }
}

extension ImportColumn.Visibility {
    /// Everyone, at once. In a choice field, a value that is not among the choices still awaits release.
    public static let everyone: Self = "public"
    /// Members at once, and everyone once a reviewer has released the report.
    public static let afterRelease: Self = "after_release"
    /// The members of a private project.
    public static let members: Self = "members"
    /// Only reviewers and owners.
    public static let reviewers: Self = "private"
}

/// A status or a choice as a file has it, and what it becomes in the project.
public struct ImportValue: Codable, Hashable, Sendable {
    /// `status`, or `field.KEY` for a choice.
    public var target: String
    public var value: String
    /// The number of rows that have it.
    public var count: Int
    /// Nil keeps a choice as it is written, and gives a report the project's first status.
    @Nullable public var becomes: String?

    package init(target: String, value: String, count: Int, becomes: String?) {
        self.target = target
        self.value = value
        self.count = count
        self.becomes = becomes
    }
}
