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
        quotaBytes.map { localized("\(storedBytes.asByteCount) of \($0.asByteCount)") } ?? storedBytes.asByteCount
    }

    /// Whether the quota leaves too little room for a phone's next photo.
    var isFull: Bool { quotaBytes.map { storedBytes > max($0 - 5_000_000, $0 / 10 * 9) || storedBytes >= $0 } ?? false }
}

private func storageScreen(_ space: HealthMetrics.DiskUsage, _ projects: Page<ProjectStorage>) -> Screen {
    Screen(localized("Storage")) {
        adminNavigation(current: Pages.storage)
        pageHeading(
            localized("Storage"),
            lead: localized("A project's size is that of its photos, videos and other files, those in its bin too."))
        keyFigures([
            (localized("Originals"), space.originals.asByteCount), (localized("Database"), space.database.asByteCount),
            (localized("Free on this server"), space.free.asByteCount),
        ])
        if projects.items.isEmpty {
            emptyState(localized("No projects yet"), localized("Each will be listed here with its size."))
        } else {
            Tag.ul("panel rows") {
                for project in projects.items {
                    listRow(
                        project.name, detail: project.usage,
                        actions: {
                            if project.isFull { badge(localized("Full")) }
                            Tag.a("button", .href(Pages.quota.filled(with: Argument(.project, project.slug)))) {
                                localized("Set quota")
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
    return Screen(localized("Quota")) {
        adminNavigation(current: Pages.storage)
        panel(localized("Quota of \(project.name)"), lead: localized("It stores \(project.storedBytes.asByteCount).")) {
            form.post(to: Pages.quota.filled(with: Argument(.project, project.slug)), button: localized("Save")) {
                form.input(
                    "gigabytes", localized("Quota in GB"),
                    help: localized(
                        "Empty for no limit. Beyond it, new photos wait on their phones. Nothing is removed."),
                    .autofocus())
            }
        }
    }
}

private func jobsScreen(_ queues: [HealthMetrics.Queue], _ failed: Page<FailedJob>) -> Screen {
    func total(_ count: (HealthMetrics.Queue) -> Int) -> String { String(queues.map(count).reduce(0, +)) }
    let wait = queues.map(\.age).max() ?? .zero
    return Screen(localized("Background work")) {
        adminNavigation(current: Pages.backgroundJobs)
        pageHeading(
            localized("Background work"),
            lead: localized("Previews, imports, mail, webhooks and erasures are done in the background.")
        ) {
            Tag.a("button", .href(Pages.runningChanges.filled())) { localized("Running changes") }
        }
        keyFigures([
            (localized("Waiting"), total(\.waiting)),
            (localized("Longest wait"), wait < .minutes(2) ? "\(wait.components.seconds) s" : wait.readable),
            (localized("Scheduled"), total(\.scheduled)), (localized("Given up"), total(\.givenUp)),
        ])
        if failed.items.isEmpty {
            emptyState(
                localized("Nothing has failed"),
                localized("Work that fails is tried again automatically, and is listed here with the cause."))
        } else {
            Tag.ul("panel rows") {
                for job in failed.items {
                    let attempts = job.attempts.counting("attempt")
                    let nextTry = job.nextAttemptAt.map { LocalTime($0, at: .utc).readable }
                    let detail =
                        nextTry.map { localized("Next try on \($0) UTC, after \(attempts): \(job.error)") }
                        ?? localized("Given up, after \(attempts): \(job.error)")
                    listRow(
                        job.kind.asLabel,
                        detail: detail,
                        actions: {
                            actionButton(localized("Retry"), to: Pages.retryJob.filled(with: Argument(.job, job.id)))
                        })
                }
            }
        }
        nextPageLink(Pages.backgroundJobs, cursor: failed.nextCursor)
    }
}
