extension API {
    private static let jobsPath: PathTemplate = "\(prefix: projectPath)/jobs"
    static let siteJobPath: PathTemplate = "\(prefix: jobsPath)/\(.siteJob)"
    private static let crewPath: PathTemplate = "\(prefix: projectPath)/crews/\(.crew)"

    public static let siteJobs = Endpoint<NoBody, Page<SiteJob>>(
        "listSiteJobs", .get, jobsPath, query: [Parameter.jobSearch, Parameter.jobState] + paging,
        "Jobs, by number. For members.")
    public static let siteJob = Endpoint<NoBody, SiteJob>("getSiteJob", .get, siteJobPath, "One job. For members.")
    public static let putSiteJob = Endpoint<JobDraft, SiteJob>(
        "putSiteJob", .put, siteJobPath, statuses: [201, 200], "Adds a job. For reviewers. A repeat gives 200.")
    public static let editSiteJob = Endpoint<JobEdit, SiteJob>(
        "editSiteJob", .patch, siteJobPath, "Changes, closes or confirms a job. For reviewers.")
    public static let deleteSiteJob = Endpoint<NoBody, NoBody>(
        "deleteSiteJob", .delete, siteJobPath,
        "Removes a job that has no reports, with its galleries and documents. For reviewers.")
    public static let mergeSiteJob = Endpoint<JobMerger, SiteJob>(
        "mergeSiteJob", .post, "\(prefix: siteJobPath)/merger",
        "Gives this job's reports, and those that come with its number later, to another job. For reviewers.")
    public static let importSiteJobs = Endpoint<FileBytes, ImportOutcome>(
        "importSiteJobs", .post, "\(prefix: projectPath)/job-import", query: fileOptions + [Parameter.crs],
        "Adds the jobs of a CSV file or a workbook, or updates those with the same number. For reviewers.")

    public static let crews = Endpoint<NoBody, Page<Crew>>(
        "listCrews", .get, "\(prefix: projectPath)/crews", "Crews, by name. For members.")
    public static let putCrew = Endpoint<CrewDraft, Crew>(
        "putCrew", .put, crewPath, "Adds a crew, or replaces its name and members. For reviewers.")
    public static let deleteCrew = Endpoint<NoBody, NoBody>(
        "deleteCrew", .delete, crewPath, "Removes a crew. Its jobs then have none. For reviewers.")
}

/// Which jobs a list holds.
public struct JobState: Hashable, ParameterValue {
    public static let open = Self(name: "open")
    public static let closed = Self(name: "closed")
    public static let unconfirmed = Self(name: "unconfirmed")
    public static let all = [open, closed, unconfirmed]
    public static let expectation = "open, closed or unconfirmed"

    public let description: String

    public init?(_ text: String) {
        guard let known = Self.all.first(where: { $0.description == text }) else {
            return nil
        }
        self = known
    }

    private init(name: String) { description = name }
}

extension Parameter<SiteJob.ID> {
    public static let siteJob = Self("job", "The job's id. In a filter: only that job's reports.")
}

extension Parameter<Crew.ID> {
    public static let crew = Self("crew", "The crew's id.")
}

extension Parameter<JobState> {
    public static let jobState = Self("state", "Only the open, closed or unconfirmed jobs.")
}

extension Parameter<String> {
    public static let jobSearch = Self(
        "q", "Words, or parts of words, in the number, name, address, client or documents.")
}

extension Event.Action {
    public static let jobsAdded: Self = "jobs.added"
    public static let jobEdited: Self = "job.edited"
    public static let jobMerged: Self = "job.merged"
    public static let jobDeleted: Self = "job.deleted"
    public static let crewChanged: Self = "crew.changed"
    public static let crewDeleted: Self = "crew.deleted"
}
