/// An uploaded file of reports, and the result of the last run of its import. The file is kept for a day.
public struct ReportImport: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<ReportImport>
    public typealias State = Keyword<ReportImport>

    public var id: ID
    public var state: State
    /// The options of the last run.
    public var options: ImportOptions
    /// From 0 to 1.
    public var progress: Double
    public var columns: [ImportColumn]
    /// The number of reports that were added or, in a dry run, would be.
    public var added: Int
    /// The number of rows that had already been imported.
    public var known: Int
    public var badRowCount: Int
    /// The first 1,000 invalid rows, each with its line number and the reason.
    public var badRows: [String]
    public var warnings: [String]
    /// The number of photo files that rows refer to and that have not been uploaded yet.
    public var awaitedPhotos: Int
    /// Why the whole file was refused, or why the run stopped early.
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
    /// Whether to only read and count the rows, and store nothing.
    public var isDryRun: Bool?
    /// The target for each column heading, where it should not be inferred from the heading.
    public var columns: [String: String]?
    /// `dmy` or `mdy`, for a file whose dates are ambiguous.
    public var dateOrder: String?
    /// Whether to publish the reports' text and photos at once, in a project where they would await release.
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
    /// What the column is imported as: `id`, `latitude`, `longitude`, `title`, `description`, `created_at`, `status`,
    /// `cleaned_at`, `photo`, `time_of_day`, `votes`, `field.KEY` or `ignore`.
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
