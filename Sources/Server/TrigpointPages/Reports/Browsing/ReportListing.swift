import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

/// Which reports a page shows, and in which view. All of this state is in the page's URL.
struct ReportListing: Sendable {
    enum View: String, CaseIterable, ParameterValue {
        case grid, table, map, timeline

        static let expectation = "grid, table, map or timeline"

        init?(_ text: String) { self.init(rawValue: text) }
        var description: String { rawValue }
    }

    static let pageSize = 60

    let project: Project
    /// The project's forms, as the caller is allowed to see them.
    let forms: [ReportForm]
    /// The job whose id the filter has.
    private(set) var job: SiteJob?
    var filter: ReportFilter
    var view: View
    /// What the results are ranked by, instead of their age.
    var picture: PictureSearch.Subject?
    let canSearchByPicture: Bool

    init(_ context: PageContext, _ services: Services, view: View? = nil) async throws {
        project = try await services.projects.project(context.slug, as: context.caller)
        forms = try await services.forms.forms(of: context.slug, as: context.caller).forms
        filter = try context.filter
        self.view = try view ?? context.query(.view) ?? .grid
        canSearchByPicture = project.grants(.viewer) && services.pictureSearch.isAvailable
        if project.grants(.viewer), self.view != .timeline {
            picture = try PictureSearch.Subject(query: context.request.query)
        }
        if filter.job != nil {
            job = try await services.siteJobs.job(namedBy: filter, in: context.slug, as: context.caller)
        }
    }

    var isFiltered: Bool { filter != ReportFilter() || picture != nil }

    /// Whether the project's bare address shows this reader its public site, so that a list must name its view.
    var hasFrontPage: Bool { project.hasPublicSite && project.role == nil }

    var hasTicks: Bool { project.role != nil }

    var arguments: [Argument] {
        [Argument(.project, project.slug)] + filter.arguments + pictureArguments + [
            Argument(.view, view == .grid && !hasFrontPage ? nil : view)
        ]
    }

    private var pictureArguments: [Argument] {
        switch picture {
        case .description(let text) where view != .timeline: [Argument(.picture, text)]
        case .like(let photo) where view != .timeline: [Argument(.like, photo)]
        default: []
        }
    }

    func url(_ more: Argument..., changing change: (inout ReportListing) -> Void = { _ in }) -> String {
        var changed = self
        change(&changed)
        guard changed.view == .timeline else { return Pages.project.filled(with: changed.arguments + more) }
        return Pages.timeline.filled(with: changed.arguments.dropLast() + more)
    }

    func title(ofField key: String) -> String { forms.lazy.compactMap { $0[key] }.first?.shownTitle ?? key.asLabel }
}

extension Parameter<ReportListing.View> {
    static let view = Self("view", "How the reports are shown.")
}
