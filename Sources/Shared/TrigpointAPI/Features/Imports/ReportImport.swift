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
    /// The number of reports that had been imported before, and that the file changes.
    public var changed = 0
    /// The first 20 of those, each with its line and what changes.
    public var changes: [String] = []
    /// The number of rows whose reports are there already, and are left as they are.
    public var known: Int
    /// The number of rows with no date. Their reports stay out of trends.
    public var undated = 0
    /// The statuses and choices in the file that the project lacks, with what each becomes.
    public var values: [ImportValue] = []
    /// The names of a workbook's sheets.
    public var sheets: [String] = []
    /// The run's id, with which it can be undone. Omitted unless it has added or changed something.
    public var run: ImportRun.ID?
    public var badRowCount: Int
    /// The first 1,000 invalid rows, each with its line number and the reason.
    public var badRows: [String]
    public var warnings: [String]
    /// The number of photo files that rows refer to and that have not been uploaded yet.
    public var awaitedPhotos: Int
    /// Why the whole file was refused, or why the run stopped early.
    @Nullable public var failure: String?
    /// The option that would settle the failure: `columns`, `date_order`, `encoding`, `sheet` or `crs`.
    public var needs: String?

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
        case id, state, options, progress, columns, added, changed, changes, known, undated, values, sheets, run,
            warnings, failure, needs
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
