extension API {
    private static let formsPath: PathTemplate = "\(prefix: projectPath)/forms"

    public static let forms = Endpoint<NoBody, ProjectForms>(
        "getForms", .get, formsPath, query: [Parameter.formVersion], "The project's forms, one for each content type.")
    public static let editForms = Endpoint<FormsEdit, ProjectForms>(
        "editForms", .put, formsPath, "Publishes the next version of the forms, unless nothing changed. For owners.")
    public static let emptyReport = Endpoint<NoBody, ReportDraft>(
        "getEmptyReport", .get, "\(prefix: formsPath)/\(.form)/empty-report",
        "A report to fill in and submit: a new id, and each field with its default or blank. For contributors.")
}

extension Parameter<String> {
    public static let form = Self("form", "The key of a content type's form.")
}

extension Parameter<Int> {
    public static let formVersion = Self("version", "An earlier version, as a report's `form_version` names it.")
}
