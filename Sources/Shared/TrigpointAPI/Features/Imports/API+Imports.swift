extension API {
    private static let importsPath: PathTemplate = "\(prefix: projectPath)/imports"
    private static let importPath: PathTemplate = "\(prefix: importsPath)/\(.reportImport)"

    public static let createImport = Endpoint<FileBytes, ReportImport>(
        "createImport", .post, importsPath, statuses: [201],
        "Takes a CSV, .xlsx or GeoJSON file of reports, of up to 1 GB, and keeps it for runs. For reviewers.")
    public static let runImport = Endpoint<ImportOptions, ReportImport>(
        "runImport", .post, "\(prefix: importPath)/runs", statuses: [202],
        "Starts to read the file. Rows that have been imported before update their reports.")
    public static let reportImport = Endpoint<NoBody, ReportImport>(
        "getImport", .get, importPath, "How far an import is, and what it has found.")
    public static let awaitedPhotos = Endpoint<NoBody, Page<String>>(
        "listAwaitedPhotos", .get, "\(prefix: importPath)/photos", query: paging,
        "The files that imported rows name, and that have yet to be sent.")
    public static let addAwaitedPhoto = Endpoint<FileBytes, ReportImport>(
        "addAwaitedPhoto", .put, "\(prefix: importPath)/photos", query: [Parameter.photoName],
        "Adds a photo to the imported reports that name it.")
    public static let importRuns = Endpoint<NoBody, Page<ImportRun>>(
        "listImportRuns", .get, "\(prefix: projectPath)/import-runs", query: paging,
        "The imports of the last 30 days that added or changed reports, newest first. For reviewers.")
    public static let importRun = Endpoint<NoBody, ImportRun>(
        "getImportRun", .get, "\(prefix: projectPath)/import-runs/\(.importRun)", "One of those imports.")
    public static let undoImport = Endpoint<NoBody, ImportRun>(
        "undoImport", .post, "\(prefix: projectPath)/import-runs/\(.importRun)/undo", statuses: [202],
        "Starts to move an import's reports to the bin, and to take its changes back. For reviewers.")

    /// The parameters of every import that answers at once.
    static let fileOptions: [any AnyParameter] = [Parameter.dryRun, Parameter.encoding]
    /// The parameters of an import of a table. `column.NAME=HEADING` also says which column holds a value.
    static let tableOptions = fileOptions + [Parameter.sheet]
}

extension Parameter<ImportRun.ID> {
    public static let importRun = Self("run", "The id of one run of an import.")
}

extension Parameter<Bool> {
    public static let dryRun = Self("dry_run", "Only says what would happen, and stores nothing.")
}

extension Parameter<ReportImport.ID> {
    public static let reportImport = Self("import", "The import's id.")
}

extension Parameter<String> {
    public static let photoName = Self("name", "The file, as the rows name it.")
    public static let encoding = Self("encoding", "The file's encoding, such as windows-1252, if it is not UTF-8.")
    public static let sheet = Self("sheet", "The name of a workbook's sheet, if it is not the first.")
    public static let crs = Self(
        "crs", "The coordinate system, such as EPSG:27700, in place of the file's own or WGS 84.")
    public static let dateOrder = Self("date_order", "dmy or mdy, where the dates can be read both ways.")
}

extension Event.Action {
    public static let reportsImported: Self = "reports.imported"
    public static let importUndone: Self = "import.undone"
}
