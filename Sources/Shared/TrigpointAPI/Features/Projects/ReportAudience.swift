/// Who sees a new report, besides its author.
public typealias ReportAudience = Keyword<ProjectDraft>

extension ReportAudience {
    /// Viewers, reviewers and owners, but no other contributor.
    public static let reviewers: Self = "reviewers"
    public static let members: Self = "members"
    public static let everyone: Self = "public"
    /// Nobody but reviewers until one of them approves it, and then everyone.
    public static let everyoneAfterApproval: Self = "public_after_approval"
    /// Members at once. The public sees only a summary until a reviewer releases the report.
    public static let everyoneAfterRelease: Self = "public_after_release"
}
