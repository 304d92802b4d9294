/// One version of a project's forms. A version never changes; an edit creates the next one.
public struct ProjectForms: Codable, Hashable, Sendable {
    public var version: Int
    /// One form for each content type. A report that names no form uses the first.
    public var forms: [ReportForm]

    package init(version: Int, forms: [ReportForm]) {
        self.version = version
        self.forms = forms
    }

    /// The form with this key or, for nil, the first.
    public subscript(key: String?) -> ReportForm? { forms.first { $0.key == key ?? $0.key } }
}

/// Replaces all of a project's forms.
public struct FormsEdit: Codable, Hashable, Sendable {
    public var forms: [ReportForm]
    /// If given, the edit is refused when the forms are no longer at this version.
    public var version: Int?

    public init(forms: [ReportForm], version: Int? = nil) {
        self.forms = forms
        self.version = version
    }
}
