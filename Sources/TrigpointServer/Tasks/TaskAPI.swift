import TrigpointAPI

extension Routes {
    mutating func addTaskAPI(_ tasks: Tasks) {
        add(API.tasks) { call in
            try await tasks.tasks(in: call.slug, matching: call.taskFilter, call.page, as: call.caller)
        }
        add(API.task) { call in try await tasks.task(call.path(.task), in: call.slug, as: call.caller) }
        addCreating(API.createTask) { call in
            try await tasks.create(call.json() as TaskDraft, in: call.slug, as: call.caller)
        }
        add(API.createAreaTasks) { call, draft in try await tasks.create(draft, in: call.slug, as: call.caller) }
        add(API.importTasks) { call, file in try await tasks.importTasks(from: file, to: call.slug, as: call.caller) }
        add(API.editTask) { call, edit in try await tasks.edit(call.path(.task), in: call.slug, edit, as: call.caller) }
        add(API.takeTaskStep) { call, draft in
            try await tasks.take(draft, on: call.path(.task), in: call.slug, as: call.caller)
        }
        add(API.taskSteps) { call in
            try await tasks.steps(of: call.path(.task), in: call.slug, call.page, as: call.caller)
        }
    }
}

extension Call {
    var taskFilter: TaskFilter {
        get throws(Problem) { try TaskFilter(state: query(.taskState), assignee: query(.assignee), area: query(.area)) }
    }
}
