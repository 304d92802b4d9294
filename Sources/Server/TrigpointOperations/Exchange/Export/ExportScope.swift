import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// What the caller asked to export. Each property narrows the selection further.
package struct ExportChoice: Sendable, Equatable {
    package var filter = ReportFilter()
    package var reports: ReportSelection?
    package var photo: Photo.ID?

    package init(filter: ReportFilter = ReportFilter(), reports: ReportSelection? = nil, photo: Photo.ID? = nil) {
        self.filter = filter
        self.reports = reports
        self.photo = photo
    }
}

/// An `ExportChoice` that has been checked against the caller's permissions.
struct ExportScope: Sendable {
    let access: ProjectAccess
    let choice: ExportChoice
    let task: StoredTask?
    /// An SQL condition on `reports` that matches the chosen reports.
    let condition: SQL

    /// - Parameter isForClient: Keeps to the approved reports, unless the choice names a status.
    init(_ choice: ExportChoice, isForClient: Bool = false, in access: ProjectAccess, _ db: Connection) throws {
        (self.access, self.choice) = (access, choice)
        task = try choice.filter.task.map { try db.tasks.find($0, in: access) }
        if let photo = choice.photo {
            _ = try db.photos.permit(for: photo, size: nil, among: access.listedReports, in: access.project)
        }
        var matches = try db.search.condition(for: choice.filter, in: access)
        if isForClient, choice.filter.status == nil {
            matches = "\(matches) AND \(try access.isFitForClients)"
        }
        let named: [SQL] = [
            choice.reports.map { access.listedReports(among: $0.ids) },
            choice.photo.map { "reports.key IN (SELECT report_key FROM photos WHERE id = \($0))" },
        ].compactMap(\.self)
        // The named reports are looked up by key. The query planner would walk the whole project for their order.
        condition = named.isEmpty ? matches : .all(named + ["\(unindexed: matches)"])
    }

    var project: ProjectRecord { access.project }
    var isWholeProject: Bool { choice == ExportChoice() }
    var title: String { task?.task.name ?? project.name }

    /// Returns the jobs whose documents belong in the export: all of the project's, or the one that the filter names.
    func jobs(_ db: Connection, _ page: PageRequest) throws -> ([SiteJob], nextCursor: String?) {
        if isWholeProject { return try db.siteJobs.list(search: nil, state: nil, in: access, page).itemsAndCursor }
        let isWholeJob = choice.reports == nil && choice.photo == nil
        return (try [isWholeJob ? db.siteJobs.find(namedBy: choice.filter, in: access) : nil].compactMap(\.self), nil)
    }

    func photos(of report: Report) -> [Photo] { report.photos.filter { $0.id == choice.photo ?? $0.id } }
}

extension Store {
    func forEachReport(in scope: ExportScope, _ visit: (Report) async throws -> Void) async throws {
        // Pages are small, because each report can have fifty photos with their capture records.
        try await forEach(
            pageSize: 20,
            in: { db, page in
                let access = try db.projects.refreshed(scope.access)
                let found = try db.reports.list(
                    where: "\(scope.condition) AND \(access.remainingReports)", in: access, page)
                return (found.features, found.nextCursor)
            }, visit)
    }
}
