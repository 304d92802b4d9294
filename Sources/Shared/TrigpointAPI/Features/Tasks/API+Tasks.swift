extension API {
    private static let tasksPath: PathTemplate = "\(prefix: projectPath)/tasks"
    private static let taskPath: PathTemplate = "\(prefix: tasksPath)/\(.task)"

    public static let tasks = Endpoint<NoBody, Page<FieldTask>>(
        "listTasks", .get, tasksPath,
        query: [
            Parameter.taskState, Parameter.assignee, Parameter.area, Parameter.taskSearch, Parameter.taskConcern,
            Parameter.taskOrder,
        ] + paging,
        "Tasks, newest first unless sorted. A contributor gets only their own. "
            + "An outline of more than 200 corners comes only with a page's first task on that area.")
    public static let task = Endpoint<NoBody, FieldTask>("getTask", .get, taskPath, "One task.")
    public static let createTask = Endpoint<TaskDraft, FieldTask>(
        "createTask", .post, tasksPath, statuses: [201, 200],
        "Asks someone for photos. For reviewers. A repeat gives 200.")
    public static let createAreaTasks = Endpoint<AreaTasksDraft, ImportOutcome>(
        "createAreaTasks", .post, "\(prefix: projectPath)/area-tasks",
        "Makes a task for each of up to 1,000 areas: for all, or for none. For reviewers.")
    public static let importTasks = Endpoint<FileBytes, ImportOutcome>(
        "importTasks", .post, "\(prefix: projectPath)/task-import",
        query: tableOptions + [Parameter.crs, Parameter.dateOrder],
        "Makes or updates a task for each row of a CSV or .xlsx file: for all, or for none. For reviewers.")
    public static let editTask = Endpoint<TaskEdit, FieldTask>(
        "editTask", .patch, taskPath, "Changes or reassigns a task that can still be answered. For reviewers.")
    public static let changeTasks = Endpoint<TaskBatch, NoBody>(
        "changeTasks", .post, "\(prefix: projectPath)/task-batch",
        "Extends, reassigns, withdraws, reminds of or accepts up to 1,000 tasks: all, or none. For reviewers.")
    public static let takeTaskStep = Endpoint<TaskStepDraft, FieldTask>(
        "takeTaskStep", .post, "\(prefix: taskPath)/steps",
        "The assignee can see or provide; a reviewer can accept, decline, return, withdraw or reopen.")
    public static let taskSteps = Endpoint<NoBody, Page<TaskStep>>(
        "listTaskSteps", .get, "\(prefix: taskPath)/steps", query: paging, "A task's history, newest first.")
}

extension Parameter<FieldTask.ID> {
    public static let task = Self("task", "The task's id.")
}

extension Parameter<TaskState> {
    public static let taskState = Self("state", "Only tasks in this state.")
}

extension Parameter<String> {
    public static let assignee = Self("assignee", "Only the tasks of this user name.")
    public static let taskSearch = Self(
        "q",
        "Only tasks with words that begin so in their name, reference, values, parcel or person. Not for contributors.")
}

extension Problem.Code {
    /// The task's state does not allow the requested change.
    public static let wrongTaskState: Self = "wrong_task_state"
    /// A report that was sent for a task cannot be deleted, and cannot be changed while the task is under review.
    public static let heldByTask: Self = "held_by_task"
    public static let idReused: Self = "id_reused"
}

extension Event.Action {
    public static let taskCreated: Self = "task.created"
    public static let taskEdited: Self = "task.edited"
    public static let taskSeen: Self = "task.seen"
    public static let taskProvided: Self = "task.provided"
    public static let taskAccepted: Self = "task.accepted"
    public static let taskDeclined: Self = "task.declined"
    public static let taskReturned: Self = "task.returned"
    public static let taskReassigned: Self = "task.reassigned"
    public static let taskWithdrawn: Self = "task.withdrawn"
    public static let taskReopened: Self = "task.reopened"
    public static let taskReminded: Self = "task.reminded"
}
