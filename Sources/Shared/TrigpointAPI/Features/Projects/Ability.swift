/// Something that the caller can do in a project.
public typealias Ability = Keyword<Project>

extension Ability {
    /// Send reports, as a member or as someone who has joined.
    public static let post: Self = "post"
    /// Join without an invitation, with an account or a nickname.
    public static let join: Self = "join"
    /// Review the reports that await a decision.
    public static let review: Self = "review"
    /// Score the entries of a contest.
    public static let judge: Self = "judge"
    public static let seeTasks: Self = "see_tasks"
    public static let seeJobs: Self = "see_jobs"
    /// Draw on one's own photos in the field app.
    public static let annotate: Self = "annotate"
    public static let mail: Self = "mail"
    public static let addVoiceNotes: Self = "add_voice_notes"
    /// Add videos and documents to reports.
    public static let attach: Self = "attach"
    public static let chooseLooks: Self = "choose_looks"
    /// Choose to send a report without the position that its photos have.
    public static let omitPosition: Self = "omit_position"
    /// Change a report whose task can no longer be answered.
    public static let changeHeldReports: Self = "change_held_reports"
    /// Delete a report that was sent for a task.
    public static let deleteTaskReports: Self = "delete_task_reports"
    /// Permanently erase one's own deleted reports.
    public static let eraseReports: Self = "erase_reports"
}
