/// The bytes of a file, whose kind the endpoint names.
public enum FileBytes {}

extension API {
    public static let export = Endpoint<NoBody, FileBytes>(
        "export", .get, "\(prefix: projectPath)/export",
        query: [Parameter.format, Parameter.reports, Parameter.photo] + filters,
        "The chosen reports as one file: `pdf` for members, or `evidence` for reviewers.")
    public static let evidenceKey = Endpoint<NoBody, EvidenceKey>(
        "getEvidenceKey", .get, "\(prefix: root)/evidence-key", "The key that seals this server's evidence bundles.")
}

extension Parameter<String> {
    public static let format = Self("format", "The kind of file.")
}
