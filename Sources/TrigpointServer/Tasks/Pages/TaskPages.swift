import TrigpointAPI

extension Pages {
    static let editTask: PathTemplate = "\(prefix: task)/edit"
    static let importTasks: PathTemplate = "\(prefix: project)/import-tasks"
}

extension Routes {
    mutating func addTaskPages(_ features: Features) {
        let tasks = features.tasks
        addScreen(Pages.tasks) { call, _ in
            let filter = try call.taskFilter
            let project = try await features.projects.project(call.slug, as: call.caller, needing: .viewer)
            return try await TaskListScreen(
                project: project, filter: filter,
                tasks: tasks.tasks(in: call.slug, matching: filter, call.page, as: call.caller),
                counts: tasks.counts(in: call.slug, matching: filter, as: call.caller),
                now: features.store.clock()
            ).screen
        }

        addScreen(Pages.task) { call, form in
            try await features.taskScreen(for: call, sent: form).screen
        } onSubmit: { call, form in
            _ = try await tasks.take(form.taskStepDraft(), on: call.path(.task), in: call.slug, as: call.caller)
            return call.redirect(to: Pages.task, notice: .saved)
        }

        addScreen(Pages.editTask) { call, form in
            let (project, members) = try await features.projectAndMembers(of: call)
            let task = try await tasks.task(call.path(.task), in: call.slug, as: call.caller)
            return TaskForm(form: form).editScreen(for: task, in: project, members: members)
        } onSubmit: { call, form in
            _ = try await tasks.edit(call.path(.task), in: call.slug, TaskForm(form: form).edit(), as: call.caller)
            return call.redirect(to: Pages.task, notice: .saved)
        }
        addNewTaskPages(features)
    }

    private mutating func addNewTaskPages(_ features: Features) {
        let blank: ScreenBuilder = { call, form in
            let (project, members) = try await features.projectAndMembers(of: call)
            var area: Area?
            if let id: Area.ID = try form.optional("area") ?? call.query(.area) {
                area = try await features.areas.area(id, in: call.slug, as: call.caller)
            }
            return TaskForm(form: form).newTaskScreen(in: project, members: members, area: area)
        }
        addScreen(Pages.newTask, blank) { call, form in
            guard form[TaskForm.opening].isEmpty else { return call.show(try await blank(call, form)) }
            let sent = TaskForm(form: form)
            if sent.areas.isEmpty {
                let task = try await features.tasks.create(sent.draft(), in: call.slug, as: call.caller).value
                return .redirect(to: call.url(Pages.tasks) + "/\(task.id)")
            }
            _ = try await features.tasks.create(
                AreaTasksDraft(task: sent.draft(), areas: sent.areas), in: call.slug, as: call.caller)
            return call.redirect(to: Pages.tasks, notice: .saved)
        }

        let importing: ScreenBuilder = { call, form in
            importTasksScreen(try await features.projects.project(call.slug, as: call.caller, needing: .reviewer), form)
        }
        addScreen(Pages.importTasks, importing)
        addFileForm(Pages.importTasks, on: importing) { call, file in
            let outcome = try await features.tasks.importTasks(from: file, to: call.slug, as: call.caller)
            let project = try await features.projects.project(call.slug, as: call.caller)
            return call.show(outcome.screen(of: "task", under: .tasks, in: project))
        }
    }
}

extension Features {
    fileprivate func projectAndMembers(of call: Call) async throws -> (Project, [Member]) {
        try await (
            projects.project(call.slug, as: call.caller, needing: .reviewer),
            members.members(of: call.slug, PageRequest(limit: 1000), as: call.caller).items
        )
    }

    fileprivate func taskScreen(for call: Call, sent: Form) async throws -> TaskScreen {
        let (id, slug, caller) = (try call.path(.task), try call.slug, call.caller)
        var task = try await tasks.task(id, in: slug, as: caller)
        let isAssignee = task.assignee.id == caller.user?.id
        let project = try await projects.project(slug, as: caller)
        if isAssignee, task.state == .new, project.grants(.contributor) {
            task = try await tasks.take(TaskStepDraft(step: "see"), on: id, in: slug, as: caller)
        }
        let answer = Array(try await reports.reports(Set(task.reports), in: slug, as: caller).reversed())
        var walks: [PathComparison] = []
        for path in task.paths { walks.append(try await paths.comparison(of: path, in: slug, as: caller)) }
        return try await TaskScreen(
            project: project, task: task,
            dossiers: reviews.dossiers(of: answer, in: slug, PageRequest(limit: 1), as: caller),
            findings: checks.shownFindings(of: answer, in: slug, as: caller), walks: walks,
            steps: tasks.steps(of: id, in: slug, PageRequest(), as: caller).items,
            standalone: isAssignee && task.state.isEditable ? standaloneWork(in: slug, of: caller) : nil, sent: sent)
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
