import HTML
import TrigpointAPI

extension Routes {
    /// A project's main page: its map beside its photos.
    mutating func addExplorerPages(_ features: Features) {
        @Sendable func grid(_ call: Call) async throws -> ReportGrid {
            let (reports, slug, filter, caller) = (features.reports, try call.slug, try call.filter, call.caller)
            var unplaced = filter
            (unplaced.bbox, unplaced.located) = (nil, false)
            return try await ReportGrid(
                project: features.projects.project(slug, as: caller), filter: filter,
                reports: reports.reports(
                    in: slug, matching: filter, PageRequest(limit: 60, cursor: call.query(.cursor)), as: caller),
                count: reports.count(in: slug, matching: filter, as: caller),
                countWithoutPosition: reports.count(in: slug, matching: unplaced, as: caller))
        }

        addScreen(Pages.project) { call, _ in
            let authors = try await features.reports.authors(in: call.slug, as: call.caller)
            return explorerScreen(try await grid(call), authors: authors, query: Form(values: call.request.query))
        }
        addPage(.get, Pages.grid) { call in call.layout.response(try await grid(call).html) }
    }
}

private func explorerScreen(_ grid: ReportGrid, authors: [String], query: Form) -> Screen {
    let project = grid.project
    return Screen("Photos", .full, in: (project, .photos)) {
        Tag.div(
            "explorer", .data("explorer"), .data("clusters", API.clusters.path.url(project)),
            .data("grid", Pages.grid.url(project))
        ) {
            Tag.section("explorer-map", .aria("label", "Map of the photos")) { Tag.div("map", .data("map")) }
            Tag.section("explorer-list", .aria("label", "Photos")) {
                Tag.header("explorer-heading") {
                    Tag.div {
                        Tag.h1 { project.name }
                        if !project.description.isEmpty { Tag.p("muted prose") { project.description } }
                    }
                    if project.grants(.contributor) {
                        Tag.button("button primary", .type("button"), .data("pick-photos")) { "Add photos" }
                    }
                }
                filterForm(query, authors: authors, action: Pages.project.url(project))
                Tag.div(.data("results")) { grid.html }
            }
        }
        if project.grants(.contributor) { uploader(project) }
    }
}

private func filterForm(_ query: Form, authors: [String], action: String) -> HTML {
    let chosen = query[Parameter.author.name]
    let names = authors + (chosen.isEmpty || authors.contains(chosen) ? [] : [chosen])
    return Tag.form("filters", .action(action), .role("search")) {
        query.input(Parameter.search.name, "Search", .type("search"), .placeholder("Title or town"))
        query.select(Parameter.author.name, "Author", options: [("", "Anyone")] + names.map { ($0, $0) })
        query.input(Parameter.from.name, "Taken from", .type("date"))
        query.input(Parameter.to.name, "Taken until", .type("date"))
        for name in [Parameter.bbox.name, Parameter.located.name] {
            Tag.input(.type("hidden"), .name(name), .value(query[name]))
        }
    }
}
