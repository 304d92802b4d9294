extension API {
    public static let export = Endpoint<NoBody, FileBytes>(
        "export", .get, "\(prefix: projectPath)/export",
        query: [
            Parameter.exportFormat, Parameter.layer, Parameter.folderField, Parameter.semicolons, Parameter.reports,
            Parameter.photo, Parameter.includesPrivate, Parameter.title, Parameter.summary, Parameter.photosPerPage,
            Parameter.notes,
            Parameter.stamp, Parameter.marks,
        ] + filters,
        "The chosen reports, paths or areas as one file, or the whole project as an archive.")
    public static let photoCopy = Endpoint<NoBody, FileBytes>(
        "getPhotoCopy", .get, "\(prefix: projectPath)/photos/\(.photo)/copy",
        query: [Parameter.stamp, Parameter.marks],
        "A JPEG of a photo without its metadata, for passing on. For members.")
    public static let importArchive = Endpoint<FileBytes, RestoredProject>(
        "importArchive", .post, "\(prefix: root)/archives", query: [Parameter.newSlug], statuses: [201],
        "Makes a project from an archive that another server has exported. For admins.")
    public static let evidenceKey = Endpoint<NoBody, EvidenceKey>(
        "getEvidenceKey", .get, "\(prefix: root)/evidence-key", "The key that seals this server's evidence bundles.")
}

extension Parameter<ExportFormat> {
    public static let exportFormat = Self("format", "The kind of file: \(ExportFormat.expectation).")
}

extension Parameter<ExportLayer> {
    public static let layer = Self("layer", "What to export: reports, unless it is paths, areas or tasks.")
}

extension Parameter<String> {
    public static let folderField = Self(
        "folder_field", "For zip: the field, or `status`, whose values name the folders.")
    public static let title = Self("title", "For progress: the report's title.")
    public static let summary = Self("summary", "For progress: a few sentences for the first page.")
    public static let newSlug = Self("slug", "The project's slug here, if not the one that it had.")
}

extension Parameter<Int> {
    public static let photosPerPage = Self("per_page", "For progress: 1, 2 or 4 photos a page. 2 unless given.")
}

extension Parameter<Bool> {
    public static let notes = Self("notes", "For progress: put the start of each report's note into its captions.")
    public static let stamp = Self(
        "stamp", "For a copy or a zip: write the time, the position and the job on each photo.")
    public static let marks = Self(
        "marks", "For a copy or a zip: draw the marks in. For progress, false leaves them out.")
    public static let includesPrivate = Self(
        "include_private", "For pdf: also print private fields, and reviewers' reasons and messages.")
    public static let semicolons = Self(
        "semicolons", "For CSV: semicolons and decimal commas, as Excel expects them in much of Europe.")
}
