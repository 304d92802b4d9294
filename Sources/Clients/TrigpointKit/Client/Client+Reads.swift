import Foundation

extension Client {
    /// The projects that the user can see, by slug.
    public func projects() -> Listing<Project> {
        Listing { cursor in
            let page = try await call(API.projects, Argument(.cursor, cursor))
            return (page.items, page.nextCursor)
        }
    }

    public func project(_ slug: String) async throws -> Project {
        try await call(API.project, Argument(.project, slug))
    }

    /// A project's forms. Keep them, and `ReportForm.check` tells offline what the server will say.
    public func forms(of project: String, version: Int? = nil) async throws -> ProjectForms {
        try await call(API.forms, Argument(.project, project), Argument(.formVersion, version))
    }

    public func report(_ id: Report.ID, in project: String) async throws -> Report {
        try await call(API.report, Argument(.project, project), Argument(.report, id))
    }

    /// A project's reports, newest first.
    public func reports(
        in project: String, matching filter: ReportFilter = ReportFilter(), pageSize: Int = 100
    ) -> Listing<Report> {
        Listing { cursor in
            let arguments = [Argument(.project, project), Argument(.limit, pageSize), Argument(.cursor, cursor)]
            let page = try await fetch(API.reports, arguments + filter.arguments)
            return (page.features, page.nextCursor)
        }
    }

    /// The tasks that the user can see, newest first, each with its area's outline.
    public func tasks(in project: String) -> Listing<FieldTask> {
        Listing { cursor in
            let page = try await call(API.tasks, Argument(.project, project), Argument(.cursor, cursor))
            return (page.withAllOutlines.items, page.nextCursor)
        }
    }

    /// A project's reports as markers for a web map at `zoom`. The filter's `bbox` is what the map shows.
    public func clusters(
        in project: String, zoom: Double, matching filter: ReportFilter = ReportFilter()
    ) async throws -> [ClusterFeature] {
        try await fetch(API.clusters, [Argument(.project, project), Argument(.zoom, zoom)] + filter.arguments).features
    }

    /// The bytes at a photo's `thumbnailURL`, `previewURL` or `originalURL`.
    public func picture(at link: String) async throws -> Data {
        let reply = try await send(request(.get, link)).expecting([200])
        guard reply.mediaType?.hasPrefix("image/") == true else { throw reply.unexpected() }
        return reply.body
    }
}
