import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Services {
    /// Refuses an edit that would show approved reports to another client. Moving them asks first, and names the client.
    func requireSameClient(of reports: [Report], settingValues values: [String: FieldValue]?, _ context: PageContext)
        async throws
    {
        guard let number = values?[SiteJob.field]?.description.nonEmpty else { return }
        let project = try await projects.project(context.slug, as: context.caller)
        var filter = ReportFilter()
        filter.fields[SiteJob.field] = FieldFilter(value: number)
        guard project.has(.jobs), project.grants(.reviewer),
            let job = try await siteJobs.job(namedBy: filter, in: context.slug, as: context.caller), !job.client.isEmpty
        else { return }
        let approved = project.settings.review?.approved
        let clients = reports.filter { $0.status == approved ?? $0.status }.compactMap { $0.job?.client?.searchKey }
        guard clients.contains(where: { $0 != job.client.searchKey }) else { return }
        throw Problem.editConflict(
            localized("\(job.label) is a job for another client, \(job.client). To show them these photos, use Move."))
    }
}
