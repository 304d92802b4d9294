import Database
import Synchronization
import TrigpointAPI
import TrigpointCommon
import TrigpointCore
import TrigpointStore

/// What the front page of a project's public site shows.
package struct FrontPage: Sendable {
    package struct Figures: Sendable {
        package var totals: Dashboard?
        package var blackspots: [BlackspotProperties] = []
    }

    package let project: Project
    package let forms: [ReportForm]
    package let newest: [Report]
    /// Cleaned reports, each with a released photo from before and one from after.
    package let fixes: [Report]
    package let figures: Figures
}

/// Reads a project's public site. It always reads as a stranger, so that staff see what the public sees.
package final class PublicSites: Sendable {
    package static let blackspotDays = 90

    private let store: Store
    private let dashboards: Dashboards
    private let blackspots: Blackspots
    /// Figures take a pass over the reports, which every visitor must not be able to cause.
    private let figures = Mutex<[ProjectKey: (value: FrontPage.Figures, of: ProjectSettings, until: Timestamp)]>([:])

    init(store: Store, dashboards: Dashboards, blackspots: Blackspots) {
        (self.store, self.dashboards, self.blackspots) = (store, dashboards, blackspots)
    }

    package func homeView(of slug: String, as caller: Caller) async throws -> BoundingBox? {
        try await store.read { try $0.boundaries.homeView(of: $0.projects.find(slug, for: caller)) }
    }

    package func frontPage(of slug: String) async throws -> FrontPage {
        try await store.read { [self] db in
            let access = try db.projects.find(slug, seenBy: nil)
            let isWanted: SQL = "\(access.publishedReports) AND \(access.project.countableReports)"
            return try FrontPage(
                project: access.payload, forms: db.forms.current(in: access).forms,
                newest: db.reports.list(where: isWanted, in: access, PageRequest(limit: 5)).features,
                fixes: fixes(in: access, db), figures: currentFigures(of: access, db))
        }
    }

    private func fixes(in access: ProjectAccess, _ db: Connection) throws -> [Report] {
        // The 1 is a literal so that the partial index is used.
        let newest: [ReportKey] = try db.values(
            """
            SELECT subject_key FROM reports WHERE project_key = \(access.key) AND kind = 1 AND \(AfterPhotos.areShown)
                AND awaits_release = \(false) ORDER BY key DESC LIMIT 30
            """)
        let keys: [ReportKey] = try db.values(
            """
            SELECT key FROM reports WHERE \(access.listedReports(among: "SELECT key FROM reports WHERE key IN \(list: newest)"))
                AND awaits_release = \(false) AND cleaned_at IS NOT NULL
                AND EXISTS (SELECT 1 FROM photos WHERE report_key = reports.key)
            ORDER BY cleaned_at DESC LIMIT 6
            """)
        return try db.reports.list(withKeys: keys, in: access)
    }

    private func currentFigures(of access: ProjectAccess, _ db: Connection) throws -> FrontPage.Figures {
        let (project, now) = (access.project, store.clock())
        guard project.has(.cleanUps) else { return FrontPage.Figures() }
        if let kept = figures.withLock({ $0[access.key] }), kept.of == project.settings, now < kept.until {
            return kept.value
        }
        var found = FrontPage.Figures()
        do {
            if project.site.showsTotals == true {
                found.totals = try dashboards.dashboard(matching: ReportFilter(), kindField: nil, in: access, db)
            }
            if project.site.showsBlackspots == true, project.community.roundingM == nil {
                var filter = ReportFilter()
                filter.createdFrom = now + .days(-Self.blackspotDays)
                let query = try BlackspotQuery(filter: filter, radius: nil, minimum: nil, limit: 5)
                found.blackspots = try blackspots.blackspots(query, among: 30_000, in: access, db).map(\.properties)
            }
        } catch let problem as Problem where [.limitReached, .indexing].contains(problem.code) {
            // The page is more use without its figures than not at all.
        }
        figures.withLock { $0[access.key] = (found, project.settings, now + .minutes(1)) }
        return found
    }
}
