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
        localized("A large change to this project is still being made.") + " "
        Tag.a(.href(Pages.runningChanges.filled())) { localized("See its progress") }
    }
}

private func runningChangesScreen(_ changes: Page<RunningChange>) -> Screen {
    Screen(localized("Running changes")) {
        pageHeading(
            localized("Running changes"),
            lead:
                localized(
                    "Large changes are made in the background, even if you leave this page. Erasing waits for a change of statuses in the same project."
                )
        )
        Tag.div("deliveries", .data("refreshes", changes.items.isEmpty ? nil : "1")) {
            if changes.items.isEmpty {
                emptyState(localized("All done"), localized("No change is running."))
            } else {
                Tag.ul("panel rows") { for change in changes.items { change.listEntry } }
            }
        }
        nextPageLink(Pages.runningChanges, cursor: changes.nextCursor)
    }
}

extension RunningChange {
    private static var titles: [Kind: String] {
        [
            .eraseAccount: localized("Erasing an account"),
            .eraseContributions: localized("Erasing what one person sent"),
            .emptyBin: localized("Emptying the bin"), .roundPositions: localized("Changing the rounding"),
            .changeStatuses: localized("Changing statuses"),
            .releaseReports: localized("Releasing reports"), .importPlaces: localized("Importing places"),
            .importArchive: localized("Importing an archive"),
            .findWards: localized("Finding each report’s ward"),
            .applyRetention: localized("Erasing after the retention period"),
            .fileReports: localized("Filing reports under jobs"), .deleteProject: localized("Deleting a project"),
            .eraseProject: localized("Erasing a project"),
        ]
    }

    fileprivate var listEntry: HTML {
        let title = Self.titles[kind] ?? kind.description.asLabel
        let progress = total.map { localized("\(done.grouped) of \($0.grouped)") }
        let details = [project, progress, hasFailed ? localized("Failed, and will be tried again") : nil]
        return listRow(
            title, detail: details.compactMap(\.self).joined(separator: " · "),
            actions: {
                let share = Double(done) / Double(max(total ?? .max, 1))
                Tag.progress("change-progress", .max(1), .value(share.fixed(3)), .aria("label", title))
            })
    }
}
