import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The tasks whose answers wait for a decision, for the top of the work list.
struct WaitingAnswers {
    private static let filter = TaskFilter(state: .provided)

    let count: Int
    private let newest: [FieldTask]

    init(in slug: String, as caller: Caller, _ tasks: Tasks) async throws {
        count = try await tasks.counts(in: slug, matching: Self.filter, as: caller).states[.provided] ?? 0
        newest = try await tasks.tasks(
            in: slug, matching: Self.filter, PageRequest(limit: 10), isBrief: true, as: caller
        )
        .items
    }

    private var title: String {
        let answers = count.counting("answer")
        return localized("\(answers) to decide")
    }

    @HTMLBuilder func html(in project: Project) -> HTML {
        if count > 0 {
            panel(title) {
                Tag.ul("rows") { for task in newest { row(task, in: project) } }
                if count > newest.count {
                    Tag.a(.href(Pages.tasks.url(project, Argument(.taskState, .provided)))) { localized("Show all") }
                }
            }
        }
    }

    private func row(_ task: FieldTask, in project: Project) -> HTML {
        let details = [
            task.area?.name, task.assignee.shownName, task.photoCount.counting("photo"),
            task.worstFinding.flatMap { $0.outcome.needsAttention ? $0.shownSummary : nil },
            task.worstFinding == nil && task.photoCount > 0 && project.showsFindings
                ? localized("Still being checked") : nil,
        ]
        return listRow(
            task.name, detail: details.compactMap(\.self).joined(separator: " · "),
            actions: {
                Tag.a("button", .href(task.url(in: project)), .aria("label", localized("Decide \(task.name)"))) {
                    localized("Decide")
                }
            })
    }
}
