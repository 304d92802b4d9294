import Foundation
import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let storage: PathTemplate = "/storage"
    static let quota: PathTemplate = "/storage/\(.project)"
    static let backgroundJobs: PathTemplate = "/jobs"
    static let retryJob: PathTemplate = "/jobs/\(.job)/retry"
}

extension PageRoutes {
    mutating func addAdminPages(_ services: Services) {
        let (quotas, healthMetrics) = (services.quotas, services.healthMetrics)
        addScreen(Pages.storage) { context, _ in
            try await storageScreen(
                healthMetrics.diskUsage(as: context.caller), quotas.all(context.page, as: context.caller))
        }
        addScreen(Pages.quota) { context, form in
            try context.caller.requireAdmin()
            return quotaScreen(try await quotas.storage(of: context.slug, as: context.caller), form)
        } onSubmit: { context, form in
            try context.caller.requireAdmin()
            _ = try await quotas.set(Quota(gigabytes: form["gigabytes"]), of: context.slug, as: context.caller)
            return context.redirect(to: Pages.storage, notice: .saved)
        }
        addScreen(Pages.backgroundJobs) { context, _ in
            try await jobsScreen(
                healthMetrics.queues(as: context.caller), healthMetrics.failedJobs(context.page, as: context.caller))
        }
        addForm(Pages.retryJob) { context, _ in
            try await healthMetrics.retry(job: context.path(.job), as: context.caller)
            return context.redirect(to: Pages.backgroundJobs, notice: .retried)
        }
    }
}

extension Quota {
    fileprivate init(gigabytes text: String) throws(Problem) {
        guard !FieldValue.text(text).isBlank else {
            self.init(bytes: nil)
            return
        }
        guard let gigabytes = try? Double(typed: text), (0...1e9).contains(gigabytes) else {
            throw .invalid("gigabytes", "must be a number from 0 to a billion, or empty")
        }
        self.init(bytes: Int((gigabytes * 1e9).rounded()))
    }
}

extension ProjectStorage {
    var usage: String {
        storedBytes.asByteCount + (quotaBytes.map { " of \($0.asByteCount)" } ?? "")
    }

    /// Whether the quota leaves too little room for a phone's next photo.
    var isFull: Bool { quotaBytes.map { storedBytes > max($0 - 5_000_000, $0 / 10 * 9) || storedBytes >= $0 } ?? false }
}

private func storageScreen(_ space: HealthMetrics.DiskUsage, _ projects: Page<ProjectStorage>) -> Screen {
    Screen("Storage") {
        adminNavigation(current: Pages.storage)
        pageHeading(
            "Storage", lead: "A project's size is that of its photos, videos and other files, those in its bin too.")
        keyFigures([
            ("Originals", space.originals.asByteCount), ("Database", space.database.asByteCount),
            ("Free on this server", space.free.asByteCount),
        ])
        if projects.items.isEmpty {
            emptyState("No projects yet", "Each will be listed here with its size.")
        } else {
            Tag.ul("panel rows") {
                for project in projects.items {
                    listRow(
                        project.name, detail: project.usage,
                        actions: {
                            if project.isFull { badge("Full") }
                            Tag.a("button", .href(Pages.quota.filled(with: Argument(.project, project.slug)))) {
                                "Set quota"
                            }
                        })
                }
            }
        }
        nextPageLink(Pages.storage, cursor: projects.nextCursor)
    }
}

private func quotaScreen(_ project: ProjectStorage, _ sent: Form) -> Screen {
    let form = sent.prefilled([
        "gigabytes": project.quotaBytes.map { (Decimal($0) / 1_000_000_000).description } ?? ""
    ])
    return Screen("Quota") {
        adminNavigation(current: Pages.storage)
        panel("Quota of \(project.name)", lead: "It stores \(project.storedBytes.asByteCount).") {
            form.post(to: Pages.quota.filled(with: Argument(.project, project.slug)), button: "Save") {
                form.input(
                    "gigabytes", "Quota in GB",
                    help: "Empty for no limit. Beyond it, new photos wait on their phones. Nothing is removed.",
                    .autofocus())
            }
        }
    }
}

private func jobsScreen(_ queues: [HealthMetrics.Queue], _ failed: Page<FailedJob>) -> Screen {
    func total(_ count: (HealthMetrics.Queue) -> Int) -> String { String(queues.map(count).reduce(0, +)) }
    let wait = queues.map(\.age).max() ?? .zero
    return Screen("Jobs") {
        adminNavigation(current: Pages.backgroundJobs)
        pageHeading("Jobs", lead: "Previews, imports, mail, webhooks and erasures are done in the background.") {
            Tag.a("button", .href(Pages.runningChanges.filled())) { "Running changes" }
        }
        keyFigures([
            ("Waiting", total(\.waiting)),
            ("Longest wait", wait < .minutes(2) ? "\(wait.components.seconds) s" : wait.readable),
            ("Scheduled", total(\.scheduled)), ("Given up", total(\.givenUp)),
        ])
        if failed.items.isEmpty {
            emptyState(
                "No job has failed", "One that does is tried again by itself, and is listed here with the cause.")
        } else {
            Tag.ul("panel rows") {
                for job in failed.items {
                    let retryStatus =
                        job.nextAttemptAt.map { "Next try on \(LocalTime($0, at: .utc).readable) UTC" } ?? "Given up"
                    listRow(
                        job.kind.asLabel,
                        detail: "\(retryStatus), after \(job.attempts.counting("attempt")): \(job.error)",
                        actions: {
                            actionButton("Retry", to: Pages.retryJob.filled(with: Argument(.job, job.id)))
                        })
                }
            }
        }
        nextPageLink(Pages.backgroundJobs, cursor: failed.nextCursor)
    }
}
