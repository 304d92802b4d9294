extension API {
    private static let importsPath: PathTemplate = "\(prefix: projectPath)/imports"
    private static let importPath: PathTemplate = "\(prefix: importsPath)/\(.reportImport)"

    public static let createImport = Endpoint<FileBytes, ReportImport>(
        "createImport", .post, importsPath, statuses: [201],
        "Takes a CSV or GeoJSON file of reports, of up to 1 GB, and keeps it for runs. For reviewers.")
    public static let runImport = Endpoint<ImportOptions, ReportImport>(
        "runImport", .post, "\(prefix: importPath)/runs", statuses: [202],
        "Starts to read the file. Rows that have been imported before add nothing.")
    public static let reportImport = Endpoint<NoBody, ReportImport>(
        "getImport", .get, importPath, "How far an import is, and what it has found.")
    public static let awaitedPhotos = Endpoint<NoBody, Page<String>>(
        "listAwaitedPhotos", .get, "\(prefix: importPath)/photos", query: paging,
        "The files that imported rows name, and that have yet to be sent.")
    public static let addAwaitedPhoto = Endpoint<FileBytes, ReportImport>(
        "addAwaitedPhoto", .put, "\(prefix: importPath)/photos", query: [Parameter.photoName],
        "Adds a photo to the imported reports that name it.")
}

extension Parameter<ReportImport.ID> {
    public static let reportImport = Self("import", "The import's id.")
}

extension Parameter<String> {
    public static let photoName = Self("name", "The file, as the rows name it.")
}

extension Event.Action {
    public static let reportsImported: Self = "reports.imported"
}
