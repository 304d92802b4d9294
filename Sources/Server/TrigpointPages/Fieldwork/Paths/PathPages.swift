import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension PageRoutes {
    mutating func addPathPages(_ services: Services) {
        addScreen(Pages.paths) { context, _ in
            let paths = try await services.paths.paths(in: context.slug, context.page, as: context.caller)
            return pathsScreen(paths, in: try await services.projects.project(context.slug, as: context.caller))
        }
        addScreen(Pages.path) { context, _ in
            let walk = try await services.paths.comparison(
                of: context.path(.path), in: context.slug, as: context.caller)
            return pathScreen(walk, in: try await services.projects.project(context.slug, as: context.caller))
        }
    }
}

extension WalkedPath {
    func url(in project: Project) -> String { Pages.path.url(project, Argument(.path, id)) }
}

private func pathsScreen(_ paths: Page<WalkedPath>, in project: Project) -> Screen {
    Screen(localized("Paths"), .wide, in: (project, .paths)) {
        pageHeading(localized("Paths")) {
            if !paths.items.isEmpty {
                Tag.a("button", .href(Pages.export.url(project, Argument(.layer, .paths)))) { localized("Export") }
            }
        }
        if paths.items.isEmpty {
            emptyState(
                localized("No paths yet"), localized("Walk a boundary with the field app, under Paths, and send it."))
        } else {
            table(
                localized("Paths"),
                headings: [
                    localized("Path"), localized("Area"), localized("Length"), localized("Walked by"),
                    localized("Date"),
                ]
            ) {
                for path in paths.items {
                    Tag.tr {
                        Tag.td { Tag.a(.href(path.url(in: project))) { Tag.strong { path.headline } } }
                        Tag.td { path.areaM2?.asArea ?? localized("No area") }
                        Tag.td { path.lengthM.asDistance }
                        Tag.td { path.author.name }
                        Tag.td { path.startedAt.readable(in: project) }
                    }
                }
            }
        }
        nextPageLink(Pages.paths, cursor: paths.nextCursor, [Argument(.project, project.slug)])
    }
}

private func pathScreen(_ walk: PathComparison, in project: Project) -> Screen {
    let path = walk.path
    let lead =
        localized(
            "Walked by \(path.author.name) on \(path.startedAt.readable(in: project)), in \((path.endedAt - path.startedAt).readable)"
        )
    return Screen(path.headline, .wide, in: (project, .paths)) {
        pageHeading(path.headline, lead: lead) {
            for format in PathFile.allCases {
                Tag.a(
                    "button",
                    .href(API.pathFile.path.url(project, Argument(.path, path.id), Argument(.format, format.rawValue)))
                ) {
                    format.rawValue.uppercased()
                }
            }
        }
        Tag.div("side-by-side") {
            MapScene(area: walk.area?.geometry, paths: [path.points ?? []]).html(label: localized("Map of the path"))
            panel(localized("Measurements")) {
                findingList(walk.findings, in: project)
                factList(walk.facts + [path.task?.fact(in: project)])
            }
        }
    }
}
