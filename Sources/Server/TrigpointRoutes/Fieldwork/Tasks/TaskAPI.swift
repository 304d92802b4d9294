import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addTaskAPI(_ tasks: Tasks, _ handIns: HandIns) {
        add(API.tasks) { context in
            try await tasks.tasks(in: context.slug, matching: context.taskFilter, context.page, as: context.caller)
                .withLargeOutlinesOnce
        }
        add(API.task) { context in try await tasks.task(context.path(.task), in: context.slug, as: context.caller) }
        addCreating(API.createTask) { context in
            try await tasks.create(context.json() as TaskDraft, in: context.slug, as: context.caller)
        }
        add(API.createAreaTasks) { context, draft in try await tasks.create(draft, in: context.slug, as: context.caller)
        }
        add(API.importTasks) { context, file in
            try await tasks.importTasks(
                from: file, options: FileOptions(context.request.query), to: context.slug, as: context.caller)
        }
        add(API.editTask) { context, edit in
            try await tasks.edit(context.path(.task), in: context.slug, edit, as: context.caller)
        }
        add(API.changeTasks) { context, batch in try await tasks.change(batch, in: context.slug, as: context.caller) }
        add(API.takeTaskStep) { context, draft in
            let task = try context.path(.task)
            var caller = context.caller
            if draft.step == "provide", let id = draft.id {
                caller = try await context.author(of: .answer(id, to: task), handIns)
            }
            return try await tasks.applyStep(draft, on: task, in: context.slug, as: caller)
        }
        add(API.taskSteps) { context in
            try await tasks.steps(of: context.path(.task), in: context.slug, context.page, as: context.caller)
        }
    }
}

extension RequestContext {
    package var taskFilter: TaskFilter {
        get throws(Problem) {
            try TaskFilter(
                state: query(.taskState), assignee: query(.assignee), area: query(.area), search: query(.taskSearch),
                concern: query(.taskConcern), order: query(.taskOrder))
        }
    }
}
