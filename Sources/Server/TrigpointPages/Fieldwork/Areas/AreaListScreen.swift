import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

struct AreaListScreen {
    let project: Project
    let search: String?
    let areas: FeatureCollection<Area>

    private var offersTasks: Bool { project.grants(.reviewer) && project.has(.tasks) }

    private var explanation: String {
        project.hidesOtherMembers && !project.isPublic
            ? localized("An area appears here when you are given a task about it.")
            : localized("Parcels are shown on every map, and a task can be about one.")
    }

    var screen: Screen {
        Screen(localized("Areas"), .wide, in: (project, .areas)) {
            pageHeading(localized("Areas")) { if !areas.features.isEmpty || search != nil { actionButtons } }
            if areas.features.isEmpty, search == nil {
                emptyState(localized("No areas yet"), explanation) { Tag.div("actions") { actionButtons } }
            } else {
                Tag.div("side-by-side") {
                    Tag.div("sticky") { map }
                    Tag.div("stack") {
                        Tag.form(.action(Pages.areas.url(project)), .role("search")) {
                            Form(values: [Parameter.areaSearch.name: search ?? ""])
                                .input(
                                    Parameter.areaSearch.name, localized("Search"), .type("search"),
                                    .placeholder(localized("A name or an attribute")))
                        }
                        if areas.features.isEmpty { Tag.p("muted") { localized("No area matches.") } } else { list }
                        nextPageLink(
                            Pages.areas, cursor: areas.nextCursor,
                            [Argument(.project, project.slug), Argument(.areaSearch, search)])
                    }
                }
            }
        }
    }

    @HTMLBuilder private var actionButtons: HTML {
        if !areas.features.isEmpty, project.canExportAreas {
            Tag.a("button", .href(Pages.export.url(project, Argument(.layer, .areas), Argument(.search, search)))) {
                localized("Export")
            }
        }
        if project.grants(.reviewer) {
            Tag.a("button", .href(Pages.drawArea.url(project))) { localized("Draw one") }
            Tag.a("button primary", .href(Pages.importAreas.url(project))) { localized("Import a file") }
        }
    }

    private var map: HTML {
        let boxes = areas.features.compactMap { $0.geometry.outline?.bounds }
        let box = boxes.first.map { boxes.reduce($0) { $0.union($1) } }
        return Tag.div(
            "map scene-map", .data("area-picker", box?.description ?? ""), .role("region"),
            .aria("label", localized("Map of the areas")))
    }

    private var list: HTML {
        Tag.form("stack", .method("post"), .action(Pages.newTask.url(project))) {
            if offersTasks {
                Tag.div("actions list-bar") {
                    Tag.label("check needs-script") {
                        Tag.input(.type("checkbox"), .data("ticks-all"))
                        localized("Tick all")
                    }
                    Tag.button("button", .name(TaskForm.openButtonName), .value("true")) {
                        localized("Make tasks for the ticked areas")
                    }
                }
            }
            Tag.ul("panel rows") { for area in areas.features { row(area) } }
        }
    }

    private func row(_ area: Area) -> HTML {
        let attributes = area.properties.attributes.sorted { $0.key < $1.key }.map(\.value).filter { $0 != area.name }
        return Tag.li(.id("area-\(area.id)")) {
            if offersTasks {
                Tag.input(
                    .type("checkbox"), .name(TaskForm.control(for: area.id)), .value("true"),
                    .aria("label", localized("Tick \(area.name)")))
            }
            Tag.div("row-text") {
                Tag.a(.href(Pages.area.url(project, Argument(.area, area.id)))) { Tag.strong { area.name } }
                Tag.small { attributes.prefix(3).joined(separator: " · ").asLine(maxLength: 80) }
            }
            Tag.span("muted") { area.properties.areaM2.asArea }
        }
    }
}
