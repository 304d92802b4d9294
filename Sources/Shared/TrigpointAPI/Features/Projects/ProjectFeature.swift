/// Something that a project can switch on.
public typealias ProjectFeature = Keyword<ProjectSettings>

extension ProjectFeature {
    public static let tasks: Self = "tasks"
    /// Reports are filed under jobs, by their field `job_number`.
    public static let jobs: Self = "jobs"
    /// In a private project, contributors see only their crews' jobs, those jobs' reports, and their own reports.
    public static let ownJobsOnly: Self = "own_jobs_only"
    /// Members can add videos and PDFs to reports, and PDFs to jobs.
    public static let attachments: Self = "attachments"
    /// Reviewers get a summary each morning.
    public static let dailyDigest: Self = "daily_digest"
    public static let areas: Self = "areas"
    public static let paths: Self = "paths"
    /// Reviewers see the results of automatic checks with each photo.
    public static let findings: Self = "findings"
    /// In a private project, contributors see no reports but their own.
    public static let ownReportsOnly: Self = "own_reports_only"
    /// In a public project, anyone can join with a nickname and post.
    public static let openJoining: Self = "open_joining"
    /// The field app opens on a feed, and there is a gallery.
    public static let feed: Self = "feed"
    public static let places: Self = "places"
    /// Colour filters for photos. This cannot be combined with `findings`.
    public static let looks: Self = "looks"
    public static let votes: Self = "votes"
    public static let comments: Self = "comments"
    public static let flags: Self = "flags"
    /// Authors choose a licence, and there is a page for the press.
    public static let licences: Self = "licences"
    public static let leaderboard: Self = "leaderboard"
    /// Entrants give their details, a jury scores the entries, and an owner publishes a result.
    public static let contest: Self = "contest"
    /// A post becomes public only when a reviewer approves it.
    public static let approval: Self = "approval"
    /// The field app opens on a map of nearby reports, and offers "it's still there".
    public static let map: Self = "map"
    /// In a public project, anyone can report with no account.
    public static let anonymousReports: Self = "anonymous_reports"
    /// Rounds, "after" photos, merging, blackspots and the dashboard.
    public static let cleanUps: Self = "clean_ups"
    /// Authors cannot change approved reports, only owners can erase reports, and reports are kept when their author's
    /// account is deleted.
    public static let keepsRecords: Self = "keeps_records"
    /// The public sees only a report's position, kind, status, date and a blurred picture until a reviewer releases it.
    public static let holdForRelease: Self = "hold_for_release"
    /// Faces and writing are blacked out in public copies. A photo is then public without waiting for release.
    public static let hideFaces: Self = "hide_faces"
    /// The native EGNSS4ALL apps can connect, each through its own URL.
    public static let egnss4all: Self = "egnss4all"
}

extension Project {
    public func has(_ feature: ProjectFeature) -> Bool { settings.features.contains(feature) }
}

extension Problem.Code {
    public static let featureOff: Self = "feature_off"
    /// The project does not accept posts today.
    public static let closed: Self = "closed"
    public static let blocked: Self = "blocked"
    /// The report is approved and the project keeps records, so its author cannot change it.
    public static let locked: Self = "locked"
}
