import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Pages {
    static let layers: PathTemplate = "/layers"
    static let addLayer: PathTemplate = "/add-layer"
    static let addLayerFile: PathTemplate = "/add-layer-file"
    static let layer: PathTemplate = "\(prefix: layers)/\(.layerSource)"
    static let testLayer: PathTemplate = "\(prefix: layer)/test"
    static let removeLayer: PathTemplate = "\(prefix: layer)/remove"
}

extension PageRoutes {
    mutating func addLayerPages(_ services: Services) {
        let sources = services.layerSources
        let projects: @Sendable (PageContext) async throws -> [Project] = { context in
            try context.caller.requireAdmin()
            return try await services.projects.projects(PageRequest(limit: 1000, cursor: nil), as: context.caller).items
        }
        let list: @Sendable (PageContext, (LayerSource.ID, LayerTest)?) async throws -> Screen = { context, test in
            try await layerListScreen(sources.all(as: context.caller), projects: projects(context), test: test)
        }
        addScreen(Pages.layers) { context, _ in try await list(context, nil) }
        addForm(Pages.testLayer) { context, _ in
            let id = try context.path(.layerSource)
            return try await context.show(list(context, (id, sources.test(id, as: context.caller))))
        }
        addForm(Pages.removeLayer) { context, _ in
            try await sources.delete(context.path(.layerSource), as: context.caller)
            return context.redirect(to: Pages.layers)
        }

        addScreen(Pages.addLayer) { context, form in
            LayerForm(form, projects: try await projects(context)).newService
        } onSubmit: { context, form in
            _ = try await sources.add(form.layerEdit(), as: context.caller)
            return context.redirect(to: Pages.layers, notice: .saved)
        }

        let newFile: ScreenBuilder = { context, form in LayerForm(form, projects: try await projects(context)).newFile }
        addScreen(Pages.addLayerFile, newFile)
        addFileForm(Pages.addLayerFile, on: newFile) { context, file in
            _ = try await sources.add(from: file, as: context.caller) { try Form(values: $0).layerEdit() }
            return context.redirect(to: Pages.layers, notice: .saved)
        }

        addScreen(Pages.layer) { context, form in
            let layer = try await sources.layer(context.path(.layerSource), as: context.caller)
            return LayerForm(form, of: layer, projects: try await projects(context)).editing(layer)
        } onSubmit: { context, form in
            _ = try await sources.edit(context.path(.layerSource), form.layerEdit(), as: context.caller)
            return context.redirect(to: Pages.layers, notice: .saved)
        }
    }
}

private func layerListScreen(
    _ layers: [LayerSource], projects: [Project], test: (id: LayerSource.ID, result: LayerTest)?
)
    -> Screen
{
    Screen(localized("Map layers")) {
        adminNavigation(current: Pages.layers)
        pageHeading(
            localized("Map layers"),
            lead: localized("Aerial photos, cadastres, surveys and plans. Owners choose which their projects show.")
        ) {
            Tag.a("button primary", .href(Pages.addLayer.filled())) { localized("Add a service") }
            Tag.a("button", .href(Pages.addLayerFile.filled())) { localized("Upload a file") }
        }
        if let test, let layer = layers.first(where: { $0.id == test.id }) {
            panel(localized("Test of \(layer.name)")) {
                if let picture = test.result.picture {
                    Tag.p(.role("status")) { test.result.message }
                    Tag.img(
                        "test-tile", .src(picture: picture), .alt(localized("The tile that came back")), .width(256),
                        .height(256))
                } else {
                    Tag.p("alert prose", .role("alert")) { test.result.message }
                }
            }
        }
        if layers.isEmpty {
            emptyState(
                localized("No layers yet"),
                localized("Add a WMS, WMTS or XYZ service, or upload a GeoTIFF or MBTiles file."))
        } else {
            Tag.ul("panel rows") {
                for layer in layers {
                    let id = Argument(.layerSource, layer.id)
                    listRow(layer.name, detail: layer.summary(projects: projects)) {
                        actionButton(localized("Test"), to: Pages.testLayer.filled(with: id))
                        Tag.a("button", .href(Pages.layer.filled(with: id))) { localized("Edit") }
                        actionButton(
                            localized("Remove"), to: Pages.removeLayer.filled(with: id), style: "danger",
                            confirm: localized("Remove “\(layer.name)” from every project, and delete its tiles?"))
                    }
                }
            }
        }
    }
}

extension LayerSource {
    fileprivate func summary(projects: [Project]) -> String {
        let owner = projects.first { $0.slug == project }?.name ?? project
        let server = host ?? ""
        let origin =
            byteCount.map { localized("file of \($0.asByteCount)") }
            ?? localized("\(service.description.uppercased()) from \(server)")
        return [
            isOverlay ? localized("Overlay") : localized("Base map"), origin,
            project == Self.everyProject ? localized("for any project") : localized("only for \(owner)"),
            mayStore ? localized("works offline") : localized("online only"),
        ].joined(separator: " · ")
    }
}
