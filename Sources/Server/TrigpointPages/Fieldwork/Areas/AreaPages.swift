import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let importAreas: PathTemplate = "\(prefix: project)/import-areas"
    static let drawArea: PathTemplate = "\(prefix: project)/draw-area"
    static let deleteArea: PathTemplate = "\(prefix: area)/delete"
}

extension Project {
    /// The URL from which the project's maps load areas. Nil if the areas feature is off.
    var areasURL: String? { has(.areas) ? API.areas.path.url(self) : nil }
}

extension PageRoutes {
    mutating func addAreaPages(_ services: Services) {
        let areas = services.areas
        addScreen(Pages.areas) { context, _ in
            let (search, page) = (
                try context.query(.areaSearch), try PageRequest(limit: 200, cursor: context.query(.cursor))
            )
            return try await AreaListScreen(
                project: services.projects.project(context.slug, as: context.caller), search: search,
                areas: areas.areas(in: context.slug, touching: nil, search: search, page, as: context.caller)
            ).screen
        }

        addScreen(Pages.drawArea) { context, form in
            let project = try await services.projects.project(context.slug, as: context.caller, needing: .reviewer)
            return drawAreaScreen(project, form.prefilled(["id": Area.ID().description]))
        } onSubmit: { context, form in
            let project = try await services.projects.project(context.slug, as: context.caller, needing: .reviewer)
            let draft = AreaDraft(name: form["name"], geometry: try MultiPolygon(corners: form["geometry"]))
            let area = try await areas.add(draft, id: form.required("id"), to: context.slug, as: context.caller).value
            return .redirect(to: Pages.area.url(project, Argument(.area, area.id)))
        }

        addScreen(Pages.area) { context, form in
            let project = try await services.projects.project(context.slug, as: context.caller)
            let area = try await areas.area(context.path(.area), in: context.slug, as: context.caller)
            let tasks =
                project.grants(.viewer)
                ? try await services.tasks.tasks(
                    in: context.slug, matching: TaskFilter(area: area.id), PageRequest(), isBrief: true,
                    as: context.caller
                ).items : []
            return areaScreen(area, tasks: tasks, in: project, form.prefilled(["name": area.name]))
        } onSubmit: { context, form in
            _ = try await areas.edit(
                context.path(.area), in: context.slug, AreaEdit(name: form["name"]), as: context.caller)
            return context.redirect(to: Pages.area, notice: .saved)
        }
        addForm(Pages.deleteArea) { context, _ in
            try await areas.delete(context.path(.area), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.areas)
        }
    }
}

extension MultiPolygon {
    /// Parses a polygon from text with a latitude and a longitude on each line.
    init(corners text: String, as field: String = "geometry") throws(Problem) {
        var corners: [Coordinate] = []
        for (index, line) in text.nonEmptyLines.enumerated() {
            let numbers = line.split { $0 == "," || $0 == ";" || $0.isWhitespace }.map { Double($0) ?? .nan }
            guard numbers.count == 2, let corner = Coordinate(latitude: numbers[0], longitude: numbers[1]) else {
                throw .invalid(
                    field, "must each be a latitude and a longitude, such as 52.1, 4.5. Line \(index + 1) is not")
            }
            corners.append(corner)
        }
        guard let ring = Ring(corners) else { throw .invalid(field, "must be at least three") }
        self.init(Outline(ring))
    }
}
