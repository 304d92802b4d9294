/// A file of reports that has been sent, and what its last run made of it. It is kept for a day.
public struct ReportImport: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<ReportImport>
    public typealias State = Keyword<ReportImport>

    public var id: ID
    public var state: State
    /// Of the last run.
    public var options: ImportOptions
    /// From 0 to 1.
    public var progress: Double
    public var columns: [ImportColumn]
    /// In a dry run, those that would be.
    public var added: Int
    /// So many had been imported before.
    public var known: Int
    public var badRowCount: Int
    /// The first 1,000, each with its line and the cause.
    public var badRows: [String]
    public var warnings: [String]
    /// Files that rows name, and that have yet to be sent.
    public var awaitedPhotos: Int
    /// Why the whole file was refused, or the run broke off.
    @Nullable public var failure: String?

    package init(
        id: ID, state: State = .uploaded, options: ImportOptions = ImportOptions(), progress: Double = 0,
        columns: [ImportColumn] = [], added: Int = 0, known: Int = 0, badRowCount: Int = 0, badRows: [String] = [],
        warnings: [String] = [], awaitedPhotos: Int = 0, failure: String? = nil
    ) {
        self.id = id
        self.state = state
        self.options = options
        self.progress = progress
        self.columns = columns
        self.added = added
        self.known = known
        self.badRowCount = badRowCount
        self.badRows = badRows
        self.warnings = warnings
        self.awaitedPhotos = awaitedPhotos
        self.failure = failure
    }

    package static let runningStates: [State] = [.waiting, .reading, .writing]

    public var isRunning: Bool { Self.runningStates.contains(state) }

    private enum CodingKeys: String, CodingKey {
        case id, state, options, progress, columns, added, known, warnings, failure
        case badRowCount = "bad_row_count"
        case badRows = "bad_rows"
        case awaitedPhotos = "awaited_photos"
    }
}

extension ReportImport.State {
    public static let uploaded: Self = "uploaded"
    public static let waiting: Self = "waiting"
    public static let reading: Self = "reading"
    public static let writing: Self = "writing"
    public static let done: Self = "done"
    public static let failed: Self = "failed"
}

public struct ImportOptions: Codable, Hashable, Sendable {
    /// Reads and counts, and stores nothing.
    public var isDryRun: Bool?
    /// Targets by heading, for the columns that are not to go by their usual names.
    public var columns: [String: String]?
    /// `dmy` or `mdy`, for a file whose dates read both ways.
    public var dateOrder: String?
    /// Makes the reports' text and photos public at once, in a project where they would await release.
    public var publish: Bool?

    public init(isDryRun: Bool? = nil, columns: [String: String]? = nil, dateOrder: String? = nil, publish: Bool? = nil)
    {
        self.isDryRun = isDryRun
        self.columns = columns
        self.dateOrder = dateOrder
        self.publish = publish
    }

    private enum CodingKeys: String, CodingKey {
        case columns, publish
        case isDryRun = "is_dry_run"
        case dateOrder = "date_order"
    }
}

public struct ImportColumn: Codable, Hashable, Sendable {
    public typealias Visibility = Keyword<ImportColumn>

    public var heading: String
    /// `id`, `latitude`, `longitude`, `title`, `description`, `created_at`, `status`, `cleaned_at`,
    /// `photo`, `time_of_day`, `votes`, `field.KEY` or `ignore`.
    public var target: String
    /// From the first row that has a value.
    public var example: String
    /// Who will see its values. Left out for a column that is ignored.
    public var visibility: Visibility?

    package init(heading: String, target: String, example: String, visibility: Visibility? = nil) {
        self.heading = heading
        self.target = target
        self.example = example
        self.visibility = visibility
    }
}

extension ImportColumn.Visibility {
    /// Everyone, at once. Of a field with choices, what is not among them still awaits release.
    public static let everyone: Self = "public"
    /// Members at once, and everyone once a reviewer has released the report.
    public static let afterRelease: Self = "after_release"
    /// The members of a private project.
    public static let members: Self = "members"
    /// Only reviewers and owners.
    public static let reviewers: Self = "private"
}
