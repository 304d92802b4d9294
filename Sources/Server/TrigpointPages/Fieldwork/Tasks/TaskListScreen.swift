import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

struct TaskListScreen {
    let project: Project
    let filter: TaskFilter
    let tasks: Page<FieldTask>
    let counts: [TaskState: Int]
    let now: Timestamp

    var screen: Screen {
        Screen("Tasks", .wide, in: (project, .tasks)) {
            pageHeading("Tasks", lead: filter.assignee.map { "Of \($0)" }) { if !counts.isEmpty { actionButtons } }
            if project.grants(.owner), !project.isPublic, !project.has(.ownReportsOnly) {
                Tag.p("callout") {
                    "Assignees can see each other’s photos here. To prevent that, switch on “Own reports only” under Settings."
                }
            }
            if counts.isEmpty {
                emptyState(
                    "No tasks yet", "A task asks one person for photos of a place. They answer with the field app."
                ) {
                    Tag.div("actions") { actionButtons }
                }
            } else {
                states
                if tasks.items.isEmpty { Tag.p("muted") { "No task is in that state." } } else { list }
                nextPageLink(
                    Pages.tasks, cursor: tasks.nextCursor, [Argument(.project, project.slug)] + filter.arguments)
            }
        }
    }

    @HTMLBuilder private var actionButtons: HTML {
        if project.grants(.reviewer) {
            if !counts.isEmpty {
                Tag.a("button", .href(Pages.export.url(project, Argument(.layer, .tasks)))) { "Export" }
            }
            Tag.a("button", .href(Pages.importTasks.url(project))) { "Import" }
            if project.has(.areas) { Tag.a("button", .href(Pages.areas.url(project))) { "For many areas" } }
            Tag.a("button primary", .href(Pages.newTask.url(project))) { "New task" }
        }
    }

    private var states: HTML {
        Tag.nav("state-filter", .aria("label", "States")) {
            for state in [nil] + TaskState.allCases.filter({ counts[$0] != nil || $0 == filter.state }) {
                let arguments = TaskFilter(state: state, assignee: filter.assignee, area: filter.area).arguments
                Tag.a(
                    .href(Pages.tasks.filled(with: [Argument(.project, project.slug)] + arguments)),
                    .aria("current", state == filter.state ? "true" : nil)
                ) {
                    (state?.label ?? "All") + " "
                    Tag.strong { String(state.map { counts[$0] ?? 0 } ?? counts.values.reduce(0, +)) }
                }
            }
        }
    }

    private var list: HTML {
        let hasParcels = tasks.items.contains { $0.area != nil }
        let headings = ["Task"] + (hasParcels ? ["Parcel"] : []) + ["State", "Assignee", "Photos", "Due"]
        return table("Tasks", headings: headings) {
            for task in tasks.items {
                let isLate = task.overdueAt.map { now >= $0 } ?? false
                Tag.tr {
                    Tag.td { Tag.a(.href(task.url(in: project))) { Tag.strong { task.name } } }
                    if hasParcels { Tag.td { task.area?.name ?? "" } }
                    Tag.td { task.state.badge }
                    Tag.td {
                        Tag.a(.href(Pages.tasks.url(project, Argument(.assignee, task.assignee.name)))) {
                            task.assignee.shownName
                        }
                    }
                    Tag.td { task.photoCount.counting("photo") }
                    Tag.td(.classes(isLate ? "complaint" : nil)) {
                        task.due.map { $0.readable + (isLate ? ", overdue" : "") } ?? ""
                    }
                }
            }
        }
    }
}
