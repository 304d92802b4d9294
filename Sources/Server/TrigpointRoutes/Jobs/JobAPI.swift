import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addJobAPI(_ jobs: SiteJobs, _ crews: Crews) {
        add(API.siteJobs) { context in
            try await jobs.jobs(
                in: context.slug, search: context.query(.jobSearch), state: context.query(.jobState), context.page,
                as: context.caller)
        }
        add(API.siteJob) { context in try await jobs.job(context.path(.siteJob), in: context.slug, as: context.caller) }
        addCreating(API.putSiteJob) { context in
            try await jobs.add(context.json(), id: context.path(.siteJob), to: context.slug, as: context.caller)
        }
        add(API.editSiteJob) { context, edit in
            try await jobs.edit(context.path(.siteJob), in: context.slug, edit, as: context.caller)
        }
        add(API.deleteSiteJob) { context in
            try await jobs.delete(context.path(.siteJob), in: context.slug, as: context.caller)
        }
        add(API.mergeSiteJob) { context, merger in
            try await jobs.merge(context.path(.siteJob), merger, in: context.slug, as: context.caller)
        }
        add(API.importSiteJobs) { context, file in
            try await jobs.importJobs(
                from: file, options: FileOptions(context.request.query), to: context.slug, as: context.caller)
        }

        add(API.crews) { context in Page(items: try await crews.crews(in: context.slug, as: context.caller)) }
        add(API.putCrew) { context, draft in
            try await crews.put(draft, id: context.path(.crew), in: context.slug, as: context.caller)
        }
        add(API.deleteCrew) { context in
            try await crews.delete(context.path(.crew), in: context.slug, as: context.caller)
        }
    }
}
