import Foundation
import TrigpointAPI

extension Pages {
    static let importAreas: PathTemplate = "\(prefix: project)/import-areas"
    static let drawArea: PathTemplate = "\(prefix: project)/draw-area"
    static let deleteArea: PathTemplate = "\(prefix: area)/delete"
}

extension Project {
    /// Where its maps get their areas. Nil if they show none.
    var areasURL: String? { has(.areas) ? API.areas.path.url(self) : nil }
}

extension Routes {
    mutating func addAreaPages(_ features: Features) {
        let areas = features.areas
        addScreen(Pages.areas) { call, _ in
            let (search, page) = (try call.query(.areaSearch), try PageRequest(limit: 200, cursor: call.query(.cursor)))
            return try await AreaListScreen(
                project: features.projects.project(call.slug, as: call.caller), search: search,
                areas: areas.areas(in: call.slug, touching: nil, search: search, page, as: call.caller)
            ).screen
        }

        let importing: ScreenBuilder = { call, form in
            importAreasScreen(try await features.projects.project(call.slug, as: call.caller, needing: .reviewer), form)
        }
        addScreen(Pages.importAreas, importing)
        addFileForm(Pages.importAreas, on: importing) { call, file in
            let outcome = try await areas.importAreas(from: file, to: call.slug, as: call.caller)
            return call.show(
                outcome.screen(
                    of: "area", ignoredFor: "polygon", under: .areas,
                    in: try await features.projects.project(call.slug, as: call.caller)))
        }

        addScreen(Pages.drawArea) { call, form in
            let project = try await features.projects.project(call.slug, as: call.caller, needing: .reviewer)
            return drawAreaScreen(project, form.prefilled(["id": Area.ID().description]))
        } onSubmit: { call, form in
            let project = try await features.projects.project(call.slug, as: call.caller, needing: .reviewer)
            let draft = AreaDraft(name: form["name"], geometry: try MultiPolygon(corners: form["geometry"]))
            let area = try await areas.add(draft, id: form.required("id"), to: call.slug, as: call.caller).value
            return .redirect(to: Pages.area.url(project, Argument(.area, area.id)))
        }

        addScreen(Pages.area) { call, form in
            let project = try await features.projects.project(call.slug, as: call.caller)
            let area = try await areas.area(call.path(.area), in: call.slug, as: call.caller)
            let tasks =
                project.grants(.viewer)
                ? try await features.tasks.tasks(
                    in: call.slug, matching: TaskFilter(area: area.id), PageRequest(), as: call.caller
                ).items : []
            return areaScreen(area, tasks: tasks, in: project, form.prefilled(["name": area.name]))
        } onSubmit: { call, form in
            _ = try await areas.edit(call.path(.area), in: call.slug, AreaEdit(name: form["name"]), as: call.caller)
            return call.redirect(to: Pages.area, notice: .saved)
        }
        addForm(Pages.deleteArea) { call, _ in
            try await areas.delete(call.path(.area), in: call.slug, as: call.caller)
            return call.redirect(to: Pages.areas)
        }
    }
}

extension MultiPolygon {
    /// From a latitude and a longitude on each line.
    fileprivate init(corners text: String) throws(Problem) {
        var corners: [Coordinate] = []
        for (index, line) in text.filledLines.enumerated() {
            let numbers = line.split { $0 == "," || $0 == ";" || $0.isWhitespace }.map { Double($0) ?? .nan }
            guard numbers.count == 2, let corner = Coordinate(latitude: numbers[0], longitude: numbers[1]) else {
                throw .invalid(
                    "geometry", "must each be a latitude and a longitude, such as 52.1, 4.5. Line \(index + 1) is not")
            }
            corners.append(corner)
        }
        guard let ring = Ring(corners) else { throw .invalid("geometry", "must be at least three") }
        self.init(Outline(ring))
    }
}
