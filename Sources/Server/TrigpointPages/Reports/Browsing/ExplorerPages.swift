import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension PageRoutes {
    /// Adds a project's main page, which shows its reports as a grid, as a table or on a map.
    mutating func addExplorerPages(_ services: Services, needsTrust: Bool) {
        @Sendable func grid(_ listing: ReportListing, _ context: PageContext) async throws -> HTML {
            if listing.picture != nil {
                return try await PictureResults(listing, services.pictureSearch, as: context.caller).html
            }
            var grid = try await ReportGrid(
                listing, from: services.reports, cursor: context.query(.cursor),
                reach: PhoneAccess(origin: context.caller.origin, needsTrust: needsTrust), as: context.caller)
            if let words = listing.filter.search, listing.project.offers(.seeJobs), try context.query(.cursor) == nil {
                grid.jobs = try await services.siteJobs.jobs(
                    in: context.slug, search: words.asLine(maxLength: 200), PageRequest(limit: 5), as: context.caller
                ).items
            }
            return grid.html
        }

        addPage(.get, Pages.project) { context in
            let listing = try await ReportListing(context, services)
            if listing.hasFrontPage, !listing.isFiltered, try context.query(.view) == nil {
                return context.show(try await FrontScreen(context, services).screen)
            }
            guard listing.view != .timeline else { return .redirect(to: listing.url()) }
            let authors = try await services.reports.authors(in: context.slug, as: context.caller)
            let results = try await resultsOrError(for: listing) { try await grid(listing, context) }
            var screen = explorerScreen(
                listing, results: results, authors: authors,
                wards: try await services.areas.wardNames(in: context.slug, as: context.caller), limits: services.limits
            )
            let cover =
                listing.project.isPublic
                ? try await services.feed.newest(1, in: context.slug, within: nil, area: nil, as: context.caller) : []
            screen.preview = LinkPreview(of: listing.project, at: Pages.project, showing: cover.first)
            return context.show(screen)
        }
        addPage(.get, Pages.grid) { context in
            let listing = try await ReportListing(context, services)
            return context.layout.response(
                try await resultsOrError(for: listing) { try await grid(listing, context) })
        }
    }
}

/// Returns the results, or a message in their place if a filter is invalid or the search index is not ready.
/// Filters apply as they are typed, so these errors must not replace the whole page.
private func resultsOrError(for listing: ReportListing, _ results: () async throws -> HTML) async throws -> HTML {
    do {
        return try await results()
    } catch let problem as Problem where [.indexing, .featureOff].contains(problem.code) {
        return Tag.p("callout", .role("status")) { problem.translated.detail }
    } catch let problem as Problem where problem.code == .invalidField {
        let name = problem.field ?? ""
        let key = name.split(separator: ".").dropFirst().first
        let label =
            key.map { listing.title(ofField: String($0)) }
            ?? (name == Parameter.search.name ? localized("A search") : name)
        return Tag.p("alert", .role("alert")) { problem.detail(calling: label) }
    }
}

private func explorerScreen(_ listing: ReportListing, results: HTML, authors: [String], wards: [String], limits: Limits)
    -> Screen
{
    let project = listing.project
    let title = Screen.Section.reports.name(in: project)
    return Screen(title, .full, in: (project, .reports)) {
        Tag.div(
            "explorer", .data("explorer", listing.view.rawValue), .data("clusters", API.clusters.path.url(project)),
            .data("grid", Pages.grid.url(project))
        ) {
            if listing.view != .table {
                Tag.section("explorer-map", .aria("label", localized("Map of the reports"))) {
                    Tag.div("map", .data("map"))
                }
            }
            Tag.section("explorer-list", .aria("label", title)) {
                Tag.header("explorer-heading") {
                    Tag.div {
                        Tag.h1 { project.name }
                        if !project.description.isEmpty { Tag.p("muted prose") { project.description } }
                    }
                    Tag.div("actions") {
                        if project.grants(.reviewer) {
                            Tag.a("button", .href(Pages.imports.url(project))) { localized("Import") }
                        }
                        if project.grants(.contributor) {
                            Tag.button("button primary", .type("button"), .data("pick-photos")) {
                                localized("Add photos")
                            }
                        } else if project.acceptsAnonymousReports, !listing.hasFrontPage {
                            Tag.a("button primary", .href(Pages.sendReport.url(project))) {
                                localized("Send a report")
                            }
                        }
                    }
                }
                if project.isChanging == true { runningChangeCallout() }
                FilterForm(listing, authors: authors, wards: wards).html
                Tag.div(.data("results")) { results }
                if listing.hasTicks { listing.bulkActionBar }
            }
        }
        if project.grants(.contributor) { uploader(project, limits: limits) }
    }
}
