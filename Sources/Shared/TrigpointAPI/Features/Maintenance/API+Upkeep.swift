extension API {
    public static let storage = Endpoint<NoBody, Page<ProjectStorage>>(
        "listStorage", .get, "\(prefix: root)/storage", query: paging, "What each project stores, by slug. For admins.")
    public static let projectStorage = Endpoint<NoBody, ProjectStorage>(
        "getStorage", .get, "\(prefix: projectPath)/storage", "What the project stores, and its quota. For owners.")
    public static let setQuota = Endpoint<Quota, ProjectStorage>(
        "setQuota", .put, "\(prefix: projectPath)/quota", "Limits what the project may store. For admins.")
    public static let failedJobs = Endpoint<NoBody, Page<FailedJob>>(
        "listFailedJobs", .get, "\(prefix: root)/failed-jobs", query: paging,
        "The background jobs whose last attempt failed, newest first. For admins.")
    public static let retryJob = Endpoint<NoBody, NoBody>(
        "retryJob", .post, "\(prefix: root)/failed-jobs/\(.job)/retry", "Runs a failed job again now. For admins.")
}

extension Parameter<Int> {
    public static let job = Self("job", "The job's id.")
}
