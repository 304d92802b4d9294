import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointPages
@testable import TrigpointServices

extension Rule {
    private static let layerForm = "name=Roads&credit=Us&project=*&service=xyz&address={tile address}"

    static let maps: [Rule] = [
        .page(StandardMaps.archivePath, .init("nnnnnnnn"), at: "/tiles/0/0/0"),
        .api(API.builtInTile, .anyone, at: "/api/v1/map/0/0/0.png"),
        .api(API.defaultMapLayers, .anyone),
        .api(API.mapLayers, .readers),
        .api(API.layerTile, .readers, at: "\(project)/map-layers/{layer}/0/0/0"),
        .api(API.offlineMap, .init("snYYYYYY", inPublic: "sYYYYYYY")),
        .api(API.offeredLayers, .owners),
        .api(API.chooseMapLayers, .owners, #"{"layers":["{layer}"]}"#),
        .page(Pages.mapSettings, .owners),
        .page(Pages.mapSettings, .owners, form: "usual={layer}"),

        .api(API.layerSources, .admins),
        .api(API.addLayer, .admins, #"{"name":"Roads","credit":"Us","service":"xyz","address":"{tile address}"}"#),
        .api(API.addLayerFile, .admins, "", at: "/api/v1/layer-files?name=Plan&project=fields"),
        .api(API.editLayer, .admins, #"{"name":"Roads"}"#),
        .api(API.testLayer, .admins),
        .api(API.deleteLayer, .admins),
        .page(Pages.layers, .admins),
        .page(Pages.addLayer, .admins),
        .page(Pages.addLayer, .admins, form: layerForm),
        .page(Pages.addLayerFile, .admins),
        .page(Pages.addLayerFile, .admins, form: ""),
        .page(Pages.layer, .admins),
        .page(Pages.layer, .admins, form: layerForm),
        .page(Pages.testLayer, .admins, form: ""),
        .page(Pages.removeLayer, .admins, form: ""),
    ]
}
