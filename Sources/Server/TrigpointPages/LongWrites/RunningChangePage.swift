import HTML
import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let runningChanges: PathTemplate = "/running-changes"
}

extension PageRoutes {
    mutating func addRunningChangePage(_ longWrites: LongWrites) {
        addScreen(Pages.runningChanges) { context, _ in
            runningChangesScreen(try await longWrites.running(context.page, as: context.caller))
        }
    }
}

extension PageContext {
    /// Redirects to the running changes, or returns nil if the caller sees none of that kind.
    func redirectToProgress(of kind: RunningChange.Kind, in longWrites: LongWrites) async throws -> Response? {
        let running = try await longWrites.running(PageRequest(), as: caller).items
        return running.contains { $0.kind == kind } ? .redirect(to: Pages.runningChanges.filled()) : nil
    }
}

/// Renders the note that an owner sees on a project's pages while a large change is being made to it.
func runningChangeCallout() -> HTML {
    Tag.p("callout", .role("status")) {
        "A large change to this project is still being made. "
        Tag.a(.href(Pages.runningChanges.filled())) { "See its progress" }
    }
}

private func runningChangesScreen(_ changes: Page<RunningChange>) -> Screen {
    Screen("Running changes") {
        pageHeading(
            "Running changes",
            lead:
                "Large changes are made in the background, even if you leave this page. Erasing waits for a change of statuses in the same project."
        )
        Tag.div("deliveries", .data("refreshes", changes.items.isEmpty ? nil : "1")) {
            if changes.items.isEmpty {
                emptyState("All done", "No change is running.")
            } else {
                Tag.ul("panel rows") { for change in changes.items { change.listEntry } }
            }
        }
        nextPageLink(Pages.runningChanges, cursor: changes.nextCursor)
    }
}

extension RunningChange {
    private static let titles: [Kind: String] = [
        .eraseAccount: "Erasing an account", .eraseContributions: "Erasing what one person sent",
        .emptyBin: "Emptying the bin", .roundPositions: "Changing the rounding", .changeStatuses: "Changing statuses",
        .releaseReports: "Releasing reports", .importPlaces: "Importing places", .importArchive: "Importing an archive",
        .findWards: "Finding each report’s ward", .applyRetention: "Erasing after the retention period",
        .fileReports: "Filing reports under jobs", .deleteProject: "Deleting a project",
        .eraseProject: "Erasing a project",
    ]

    fileprivate var listEntry: HTML {
        let title = Self.titles[kind] ?? kind.description.asLabel
        let progress = total.map { "\(done.grouped) of \($0.grouped)" }
        let details = [project, progress, hasFailed ? "Failed, and will be tried again" : nil]
        return listRow(
            title, detail: details.compactMap(\.self).joined(separator: " · "),
            actions: {
                let share = Double(done) / Double(max(total ?? .max, 1))
                Tag.progress("change-progress", .max(1), .value(share.fixed(3)), .aria("label", title))
            })
    }
}
