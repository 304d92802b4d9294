import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

func drawAreaScreen(_ project: Project, _ form: Form) -> Screen {
    Screen(localized("Draw an area"), .wide, in: (project, .areas)) {
        pageHeading(
            localized("Draw an area"),
            lead: localized("Click each corner in turn, or press Enter for the map’s centre. Drag a corner to move it.")
        )
        Tag.div("side-by-side") {
            Tag.div(
                "map scene-map drawing", .data("draws", Form.id(of: "geometry")),
                .data("clusters", API.clusters.path.url(project)),
                .role("region"), .aria("label", localized("Map to draw on")))
            Tag.div("panel") {
                form.post(to: Pages.drawArea.url(project), button: localized("Save area")) {
                    form.hidden("id")
                    form.input("name", localized("Name"), .required())
                    form.textArea(
                        "geometry", localized("Corners"), help: localized("A latitude and a longitude on each line."))
                    Tag.div("actions needs-script") {
                        Tag.button("button", .type("button"), .data("undoes")) { localized("Remove the last corner") }
                    }
                }
            }
        }
    }
}

func areaScreen(_ area: Area, tasks: [FieldTask], in project: Project, _ form: Form) -> Screen {
    let id = Argument(.area, area.id)
    let attributes = area.properties.attributes.sorted { $0.key < $1.key }.map { Fact($0.key, $0.value) }
    return Screen(area.name, .wide, in: (project, .areas)) {
        pageHeading(area.name) {
            if project.grants(.reviewer), tasks.isEmpty {
                actionButton(
                    localized("Delete"), to: Pages.deleteArea.url(project, id), style: "danger",
                    confirm: localized("Delete this area?"))
            }
            if project.grants(.reviewer), project.has(.tasks) {
                Tag.a("button primary", .href(Pages.newTask.url(project, id))) { localized("New task") }
            }
        }
        Tag.div("side-by-side") {
            MapScene(area: area.geometry).html(label: localized("Map of the area"))
            Tag.div("stack") {
                panel(localized("Details")) {
                    factList(
                        [
                            Fact(localized("Area"), area.properties.areaM2.asArea),
                            Fact(localized("Perimeter"), area.geometry.outline?.perimeter.asDistance),
                        ] + attributes
                            + [Fact(localized("Id"), area.id.description)])
                }
                if !tasks.isEmpty {
                    panel(localized("Tasks")) {
                        Tag.ul("rows") {
                            for task in tasks {
                                Tag.li {
                                    Tag.a("row-text", .href(task.url(in: project))) { task.name }
                                    task.stateBadge
                                }
                            }
                        }
                    }
                }
                if project.grants(.reviewer) {
                    Tag.div("panel") {
                        form.post(to: Pages.area.url(project, id), button: localized("Rename")) {
                            form.input("name", localized("Name"), .required())
                        }
                    }
                }
            }
        }
    }
}
