import TrigpointAPI
import TrigpointCommon
import TrigpointOperations
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let editTask: PathTemplate = "\(prefix: task)/edit"
    static let importTasks: PathTemplate = "\(prefix: project)/import-tasks"
}

extension PageRoutes {
    mutating func addTaskPages(_ services: Services, _ evidence: EvidenceExport) {
        let tasks = services.tasks
        addScreen(Pages.tasks) { context, form in
            let filter = try context.taskFilter
            let project = try await services.projects.project(context.slug, as: context.caller, needing: .viewer)
            let concerns = TaskConcern.allCases.filter { $0 != .findings || project.showsFindings }
            return try await TaskListScreen(
                project: project, filter: filter,
                tasks: tasks.tasks(in: context.slug, matching: filter, context.page, isBrief: true, as: context.caller),
                counts: tasks.counts(in: context.slug, matching: filter, of: concerns, as: context.caller),
                url: context.taskListURL(), sent: form, canSendMail: services.invitations.canSendMail,
                now: services.clock()
            ).screen
        } onSubmit: { context, form in
            let batch = try form.taskBatch()
            try await tasks.change(batch, in: context.slug, as: context.caller)
            return .redirect(to: try context.taskListURL(after: batch.action == .remind ? .reminded : .saved))
        }

        addScreen(Pages.task) { context, form in
            try await services.taskScreen(for: context, sent: form, evidence).screen
        } onSubmit: { context, form in
            _ = try await tasks.applyStep(
                form.taskStepDraft(), on: context.path(.task), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.task, notice: .saved)
        }

        addScreen(Pages.editTask) { context, form in
            let (project, members) = try await services.projectAndMembers(of: context)
            let task = try await tasks.task(context.path(.task), in: context.slug, as: context.caller)
            return TaskForm(form: form).editScreen(for: task, in: project, members: members)
        } onSubmit: { context, form in
            _ = try await tasks.edit(
                context.path(.task), in: context.slug, TaskForm(form: form).edit(), as: context.caller)
            return context.redirect(to: Pages.task, notice: .saved)
        }
        addNewTaskPages(services)
    }

    private mutating func addNewTaskPages(_ services: Services) {
        let blank: ScreenBuilder = { context, form in
            let (project, members) = try await services.projectAndMembers(of: context)
            var area: Area?
            if let id: Area.ID = try form.optional("area") ?? context.query(.area) {
                area = try await services.areas.area(id, in: context.slug, as: context.caller)
            }
            return TaskForm(form: form).newTaskScreen(in: project, members: members, area: area)
        }
        addScreen(Pages.newTask, blank) { context, form in
            guard form[TaskForm.openButtonName].isEmpty else { return context.show(try await blank(context, form)) }
            let sent = TaskForm(form: form)
            if sent.areas.isEmpty {
                let task = try await services.tasks.create(sent.draft(), in: context.slug, as: context.caller).value
                return .redirect(to: context.url(Pages.tasks) + "/\(task.id)")
            }
            _ = try await services.tasks.create(
                AreaTasksDraft(task: sent.draft(), areas: sent.areas), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.tasks, notice: .saved)
        }

    }
}

extension PageContext {
    fileprivate func taskListURL(after notice: Notice? = nil) throws -> String {
        try Pages.tasks.filled(
            with: [Argument(.project, slug), Argument(.cursor, query(.cursor)), Argument(.notice, notice)]
                + taskFilter.arguments)
    }
}

extension Services {
    fileprivate func projectAndMembers(of context: PageContext) async throws -> (Project, [Member]) {
        try await (
            projects.project(context.slug, as: context.caller, needing: .reviewer),
            members.members(of: context.slug, PageRequest(limit: 1000), as: context.caller).items
        )
    }

    fileprivate func taskScreen(for context: PageContext, sent: Form, _ evidence: EvidenceExport) async throws
        -> TaskScreen
    {
        let (id, slug, caller) = (try context.path(.task), try context.slug, context.caller)
        var task = try await tasks.task(id, in: slug, as: caller)
        let isAssignee = task.assignee.id == caller.user?.id
        let project = try await projects.project(slug, as: caller)
        if isAssignee, task.state == .new, project.grants(.contributor) {
            task = try await tasks.applyStep(TaskStepDraft(step: "see"), on: id, in: slug, as: caller)
        }
        let answer = Array(try await reports.reports(Set(task.reports), in: slug, as: caller).reversed())
        var walks: [PathComparison] = []
        for path in task.paths { walks.append(try await paths.comparison(of: path, in: slug, as: caller)) }
        return try await TaskScreen(
            project: project, task: task,
            details: reviews.details(of: answer, in: slug, PageRequest(limit: 1), as: caller),
            findings: findings.shownFindings(of: answer, in: slug, as: caller), walks: walks,
            steps: tasks.steps(of: id, in: slug, PageRequest(), as: caller).items,
            standalone: isAssignee && task.state.isEditable ? standaloneWork(in: slug, of: caller) : nil,
            seal: project.grants(.reviewer) ? (caller.origin, evidence.publicKey().fingerprint) : nil, sent: sent)
    }

    private func standaloneWork(in slug: String, of caller: Caller) async throws -> ([Report], [WalkedPath]) {
        let own = try await reports.reports(
            in: slug, matching: ReportFilter(author: caller.user?.name), PageRequest(), as: caller)
        let walked = try await paths.paths(in: slug, PageRequest(), as: caller).items
        return (
            own.features.filter { $0.task == nil }, walked.filter { $0.task == nil && $0.author.id == caller.user?.id }
        )
    }
}
