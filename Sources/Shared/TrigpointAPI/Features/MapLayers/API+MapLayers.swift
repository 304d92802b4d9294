extension API {
    private static let layersPath: PathTemplate = "\(prefix: root)/layers"
    private static let layerPath: PathTemplate = "\(prefix: layersPath)/\(.layerSource)"
    private static let mapLayersPath: PathTemplate = "\(prefix: projectPath)/map-layers"

    public static let builtInTile = Endpoint<NoBody, PictureBytes>(
        "getBuiltInTile", .get, "\(prefix: root)/map/\(.tileZoom)/\(.tileColumn)/\(.tileFile)",
        "A tile of the built-in map: land, sea, borders, rivers and towns. It needs no sign-in.")
    public static let defaultMapLayers = Endpoint<NoBody, Page<MapLayer>>(
        "listDefaultMapLayers", .get, "\(prefix: root)/map/layers",
        "The layers of the server's options, which every map has.")
    public static let mapLayers = Endpoint<NoBody, Page<MapLayer>>(
        "listMapLayers", .get, mapLayersPath,
        "The layers of the project's maps: base maps, with the usual one first, and then overlays from the bottom up.")
    public static let chooseMapLayers = Endpoint<LayerChoice, Page<MapLayer>>(
        "chooseMapLayers", .put, mapLayersPath, "Chooses up to 10 of the offered layers. For owners.")
    public static let offeredLayers = Endpoint<NoBody, Page<MapLayer>>(
        "listOfferedLayers", .get, "\(prefix: projectPath)/offered-layers",
        "The layers that admins have added for this project or for all. For owners.")
    public static let layerTile = Endpoint<NoBody, PictureBytes>(
        "getLayerTile", .get, "\(prefix: mapLayersPath)/\(.layerSource)/\(.tileZoom)/\(.tileColumn)/\(.tileRow)",
        "A tile of one of the project's layers. It is transparent where the layer has nothing.")
    public static let offlineMap = Endpoint<NoBody, OfflineMap>(
        "getOfflineMap", .get, "\(prefix: projectPath)/offline-map", query: [Parameter.bbox],
        "The tiles to store for a box or, without one, around the caller's open tasks and jobs. It needs a sign-in.")

    public static let layerSources = Endpoint<NoBody, Page<LayerSource>>(
        "listLayers", .get, layersPath, "Every layer that has been added. For admins.")
    public static let addLayer = Endpoint<LayerEdit, LayerSource>(
        "addLayer", .post, layersPath, statuses: [201], "Adds an XYZ, WMS or WMTS service as a layer. For admins.")
    public static let addLayerFile = Endpoint<FileBytes, LayerSource>(
        "addLayerFile", .post, "\(prefix: root)/layer-files",
        query: [Parameter.layerName, Parameter.layerCredit, Parameter.layerProject], statuses: [201],
        "Adds a raster MBTiles or GeoTIFF file of up to 2 GB as an overlay. For admins.")
    public static let editLayer = Endpoint<LayerEdit, LayerSource>(
        "editLayer", .patch, layerPath, "Changes the values that are given. For admins.")
    public static let testLayer = Endpoint<NoBody, LayerTest>(
        "testLayer", .post, "\(prefix: layerPath)/test", "Asks the layer's source for one tile. For admins.")
    public static let deleteLayer = Endpoint<NoBody, NoBody>(
        "deleteLayer", .delete, layerPath, "Removes a layer from every project, and deletes its tiles. For admins.")
}

extension Problem.Code {
    public static let mapSourceFailed: Self = "map_source_failed"
}

extension Parameter<LayerSource.ID> {
    public static let layerSource = Self("layer", "The layer's id.")
}

extension Parameter<Int> {
    public static let tileZoom = Self("z", "The tile's zoom level.")
    public static let tileColumn = Self("x", "Its column, from the west.")
    public static let tileRow = Self("y", "Its row, from the north.")
}

extension Parameter<String> {
    public static let tileFile = Self("file", "Its row, from the north, and `.png`.")
    public static let layerName = Self("name", "What maps call the layer.")
    public static let layerCredit = Self("credit", "The credit that maps show. An MBTiles file may have its own.")
    public static let layerProject = Self("project", "The slug of the only project that can show it, or `*` for all.")
}
