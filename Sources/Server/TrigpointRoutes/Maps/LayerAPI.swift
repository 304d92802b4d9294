import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addLayerAPI(_ services: Services) {
        let (layers, sources, offline) = (services.projectLayers, services.layerSources, services.offlineMaps)
        add(API.defaultMapLayers) { _ in Page(items: layers.standard.layers) }
        add(API.mapLayers) { context in Page(items: try await layers.layers(of: context.slug, as: context.caller)) }
        add(API.offeredLayers) { context in Page(items: try await layers.offered(to: context.slug, as: context.caller))
        }
        add(API.chooseMapLayers) { context, choice in
            Page(items: try await layers.choose(choice, for: context.slug, as: context.caller))
        }
        add(API.offlineMap) { context in
            try await offline.tiles(in: context.query(.bbox), of: context.slug, as: context.caller)
        }

        add(API.layerSources) { context in Page(items: try await sources.all(as: context.caller)) }
        add(API.addLayer) { context, edit in try await sources.add(edit, as: context.caller) }
        add(API.addLayerFile) { context, file in
            try await sources.add(from: file, as: context.caller) { _ in
                var edit = LayerEdit()
                (edit.name, edit.credit) = try (context.query(.layerName), context.query(.layerCredit))
                edit.project = try context.query(.layerProject)
                return edit
            }
        }
        add(API.editLayer) { context, edit in
            try await sources.edit(context.path(.layerSource), edit, as: context.caller)
        }
        add(API.testLayer) { context in try await sources.test(context.path(.layerSource), as: context.caller) }
        add(API.deleteLayer) { context in try await sources.delete(context.path(.layerSource), as: context.caller) }
    }
}
