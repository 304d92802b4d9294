import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

struct TaskListScreen {
    let project: Project
    let filter: TaskFilter
    let tasks: Page<FieldTask>
    let counts: TaskCounts
    /// The address of this page of the list.
    let url: String
    let sent: Form
    let canSendMail: Bool
    let now: Timestamp

    var screen: Screen {
        Screen(localized("Tasks"), .wide, in: (project, .tasks)) {
            pageHeading(
                localized("Tasks"),
                lead: filter.assignee.map { localized("Tasks of \(tasks.items.first?.assignee.shownName ?? $0)") }
            ) {
                if !counts.states.isEmpty { actionButtons }
            }
            if project.grants(.owner), !project.isPublic, !project.has(.ownReportsOnly) {
                Tag.p("callout") {
                    localized(
                        "Assignees can see each other’s photos here. To prevent that, switch on “Own reports only” under Settings."
                    )
                }
            }
            if counts.states.isEmpty {
                emptyState(
                    localized("No tasks yet"),
                    localized("A task asks one person for photos of a place. They answer with the field app.")
                ) {
                    Tag.div("actions") { actionButtons }
                }
            } else {
                states
                searchForm
                if let problem = sent.problem, problem.field.map({ sent.values[$0] == nil }) ?? true {
                    Tag.p("alert", .role("alert")) {
                        problem.field == "tasks" ? localized("Tick the tasks first.") : problem.detail
                    }
                }
                if tasks.items.isEmpty { Tag.p("muted") { localized("No task matches.") } } else { list }
                nextPageLink(
                    Pages.tasks, cursor: tasks.nextCursor, [Argument(.project, project.slug)] + filter.arguments)
            }
        }
    }

    @HTMLBuilder private var actionButtons: HTML {
        if project.grants(.reviewer) {
            if !counts.states.isEmpty {
                Tag.a("button", .href(Pages.export.url(project, Argument(.layer, .tasks)))) { localized("Export") }
            }
            Tag.a("button", .href(Pages.importTasks.url(project))) { localized("Import") }
            if project.has(.areas) { Tag.a("button", .href(Pages.areas.url(project))) { localized("For many areas") } }
            Tag.a("button primary", .href(Pages.newTask.url(project))) { localized("New task") }
        }
    }

    private var states: HTML {
        Tag.nav("state-filter", .aria("label", localized("States"))) {
            chip(localized("All"), counts.states.values.reduce(0, +).grouped)
            for concern in TaskConcern.allCases where counts.concerns[concern] ?? 0 > 0 || concern == filter.concern {
                chip(label(of: concern), total(of: concern), concern: concern)
            }
            for state in TaskState.allCases where counts.states[state] != nil || state == filter.state {
                chip(state.label, (counts.states[state] ?? 0).grouped, state: state)
            }
        }
    }

    private func label(of concern: TaskConcern) -> String {
        switch concern {
        case .unanswered: localized("Unanswered")
        case .overdue: localized("Overdue")
        case .findings: localized("With findings")
        }
    }

    private func total(of concern: TaskConcern) -> String {
        if concern == .unanswered { return counts.states.filter(\.key.isEditable).values.reduce(0, +).grouped }
        let count = counts.concerns[concern] ?? 0
        return count > TaskCounts.limit ? "\(TaskCounts.limit.grouped)+" : count.grouped
    }

    /// A chip's count knows nothing of a search, so choosing one ends the search.
    private func chip(_ label: String, _ count: String, state: TaskState? = nil, concern: TaskConcern? = nil) -> HTML {
        let chosen = TaskFilter(
            state: state, assignee: filter.assignee, area: filter.area, concern: concern, order: filter.order)
        return Tag.a(
            .href(Pages.tasks.filled(with: [Argument(.project, project.slug)] + chosen.arguments)),
            .aria("current", state == filter.state && concern == filter.concern ? "true" : nil)
        ) {
            label + " "
            Tag.strong { count }
        }
    }

    @HTMLBuilder private var searchForm: HTML {
        let (search, sort) = (Parameter.taskSearch.name, Parameter.taskOrder.name)
        let form = Form(values: [search: filter.search ?? "", sort: filter.effectiveOrder.rawValue])
        let labels: [(TaskOrder, String)] = [
            (.newest, localized("Newest")), (.due, localized("Due date")), (.parcel, localized("Parcel")),
            (.person, localized("Person")),
            (.finding, localized("Worst finding")),
        ]
        if project.role != .contributor {
            Tag.form("task-search", .action(Pages.tasks.url(project)), .role("search")) {
                for argument in filter.arguments where ![search, sort].contains(argument.name) {
                    if let text = argument.text { Tag.input(.type("hidden"), .name(argument.name), .value(text)) }
                }
                form.input(
                    search, localized("Search"), .type("search"), .placeholder(localized("Parcel, person or reference"))
                )
                form.select(
                    sort, localized("Sort by"),
                    options: labels.filter { $0.0 != .finding || project.showsFindings }.map { ($0.rawValue, $1) })
                Tag.button("button") { localized("Show") }
            }
        }
    }

    @HTMLBuilder private var list: HTML {
        if project.grants(.reviewer) {
            let batch = TaskBatchForm(sent: sent)
            Tag.form("stack task-list", .method("post"), .action(url)) {
                Tag.label("check needs-script") {
                    Tag.input(.type("checkbox"), .data("ticks-all"))
                    localized("Tick all on this page, to remind, extend, reassign, withdraw or accept")
                }
                rows(batch)
                batch.controls
            }
        } else {
            rows(nil)
        }
    }

    private func rows(_ batch: TaskBatchForm?) -> HTML {
        let hasParcels = tasks.items.contains { $0.area != nil }
        let headings =
            [localized("Task")] + (hasParcels ? [localized("Parcel")] : []) + [
                localized("State"), localized("Assignee"), localized("Due"), localized("Answer"),
            ]
        return table(localized("Tasks"), headings: headings) {
            for task in tasks.items {
                let isLate = task.overdueAt.map { now >= $0 } ?? false
                Tag.tr {
                    Tag.td {
                        Tag.div("task-name") {
                            if let batch { batch.tickBox(for: task) }
                            Tag.a(.href(task.url(in: project))) { Tag.strong { task.name } }
                            if let reference = task.reference { Tag.small { reference } }
                        }
                    }
                    if hasParcels { Tag.td { task.area?.name ?? "" } }
                    Tag.td { task.stateBadge }
                    Tag.td {
                        Tag.a(.href(Pages.tasks.url(project, Argument(.assignee, task.assignee.name)))) {
                            task.assignee.shownName
                        }
                        let details = [
                            task.assigneeReference,
                            canSendMail && task.assigneeGetsNoMail == true ? localized("no e-mail") : nil,
                        ].compactMap(\.self)
                        if !details.isEmpty { Tag.small { details.joined(separator: " · ") } }
                    }
                    Tag.td(.classes(isLate ? "complaint" : nil)) {
                        task.due.map { isLate ? localized("\($0.readable), overdue") : $0.readable } ?? ""
                    }
                    Tag.td { answer(to: task) }
                }
            }
        }
    }

    @HTMLBuilder private func answer(to task: FieldTask) -> HTML {
        let photos = task.photoCount.counting("photo")
        if let worst = task.worstFinding, worst.outcome.needsAttention {
            Tag.span("worst-finding", .data("outcome", worst.outcome.description)) {
                worst.outcome.sign
                worst.shownSummary
            }
        } else if task.photoCount > 0 {
            task.worstFinding == nil ? photos : localized("\(photos), nothing found")
        }
    }
}
