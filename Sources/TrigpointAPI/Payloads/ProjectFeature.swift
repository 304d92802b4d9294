/// Something that a project can switch on.
public typealias ProjectFeature = Keyword<ProjectSettings>

extension ProjectFeature {
    public static let tasks: Self = "tasks"
    public static let areas: Self = "areas"
    public static let paths: Self = "paths"
    /// Reviewers are shown findings with each photo.
    public static let findings: Self = "findings"
    /// In a private project, contributors see no reports but their own.
    public static let ownReportsOnly: Self = "own_reports_only"
}

extension Project {
    public func has(_ feature: ProjectFeature) -> Bool { settings.features.contains(feature) }
}

extension Problem.Code {
    public static let featureOff: Self = "feature_off"
}
