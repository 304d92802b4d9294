import Foundation
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Has GDAL make the tiles of a web map.
struct TileCutter {
    /// The parts of `gdalinfo`'s answer that matter here.
    private struct Raster: Decodable {
        struct Band: Decodable {
            let band: Int
            let type: String
            let colorInterpretation: String
        }

        struct Metadata: Decodable {
            let structure: [String: String]?

            private enum CodingKeys: String, CodingKey { case structure = "IMAGE_STRUCTURE" }
        }

        struct Present: Decodable {}

        let metadata: Metadata?
        let size: [Double]
        let bands: [Band]
        let geoTransform: [Double]?
        let coordinateSystem, gcps: Present?
    }

    private static let maxZoom = Double(Tile.closestZoom)
    private static let maxPixels = 4e9

    private let gdal: GDAL
    private let scratch: ScratchFolder
    private let settings: [String]

    init(gdal: GDAL, scratch: ScratchFolder) async throws {
        (self.gdal, self.scratch) = (gdal, scratch)
        let drivers = ["GTiff", "VRT", "MEM", "MBTiles", "PNG", "JPEG", "WEBP"]
        settings =
            try await gdal.restriction(toDrivers: drivers, of: .info, in: scratch)
            + ["--config", "GDAL_CACHEMAX", "64", "--config", "GDAL_PAM_ENABLED", "NO"]
    }

    /// Makes the tiles of the closest zoom level.
    func cut(_ tiff: String, into tiles: String) async throws {
        let (coloured, trial, warped) = (
            scratch.path("rgba.vrt"), scratch.path("trial.vrt"), scratch.path("warped.vrt")
        )
        let original = try await describe(tiff)
        guard original.gcps != nil || original.geoTransform != nil && original.coordinateSystem != nil else {
            throw Problem.unreadableFile(
                "The TIFF does not say where it lies. Export it as a GeoTIFF with a coordinate system, for example from QGIS."
            )
        }
        try await run(
            .translate, ["-q", "-if", "GTiff", "-of", "VRT"] + Self.colourOptions(for: original) + [tiff, coloured])
        let warp = ["-q", "-of", "VRT", "-t_srs", "EPSG:3857", "-ovr", "NONE", "-r", "bilinear"]
        try await run(.warp, warp + [coloured, trial])
        // Choose the first level that loses no detail, and warp straight onto its pixels.
        let natural = try await describe(trial).geoTransform?.dropFirst().first ?? 1
        let widest = MapView.equator / Double(Tile.side)
        let pixel = String(widest / exp2(min(max((log2(widest / natural) - 0.1).rounded(.up), 0), Self.maxZoom)))
        try await run(.warp, warp + ["-tr", pixel, pixel, "-tap", coloured, warped])
        guard try await describe(warped).size.reduce(1, *) <= Self.maxPixels else {
            throw Problem.unreadableFile("The map would have more than 4,000 megapixels. Export it with larger pixels.")
        }
        try await run(
            .translate, ["-q", "-of", "MBTiles", "-co", "TILE_FORMAT=AUTO", "-co", "QUALITY=85", warped, tiles])
    }

    /// Adds zoom levels to an MBTiles file, until the whole map fits in a small part of one tile.
    func addWiderViews(to tiles: String, covering bounds: BoundingBox, from widestZoom: Int) async throws {
        var zoom = widestZoom
        while zoom > 0 {
            let block = TileBlock(around: bounds, zoom: zoom)
            let side = max(block.columns.count, block.rows.count)
            guard Double(block.count * Tile.side * Tile.side) <= 2 * Self.maxPixels else { return }
            // GDAL stops at the level where its extent is one tile large, so a small map is given a margin.
            let (tile, edge) = (MapView.equator / exp2(Double(zoom)), MapView.equator / 2)
            let (margin, levels) = (side <= 4 ? 8 : 0, min(side <= 4 ? 4 : Int(log2(Double(side))), zoom))
            let extent = [
                "MINX": Double(block.columns.lowerBound - margin) * tile - edge,
                "MAXX": Double(block.columns.upperBound + margin) * tile - edge,
                "MINY": edge - Double(block.rows.upperBound + margin) * tile,
                "MAXY": edge - Double(block.rows.lowerBound - margin) * tile,
            ]
            let opening =
                extent.map { "\($0)=\(min(max($1, -edge), edge))" } + [
                    "ZOOM_LEVEL=\(zoom)", "TILE_FORMAT=AUTO", "BAND_COUNT=4",
                ]
            let factors = (1...levels).map { String(1 << $0) }
            try await run(.addOverviews, opening.flatMap { ["-oo", $0] } + ["-q", "-r", "average", tiles] + factors)
            zoom = margin > 0 ? 0 : zoom - levels
        }
    }

    @discardableResult private func run(_ tool: GDAL.Tool, _ arguments: [String]) async throws -> String {
        try await gdal.run(tool, settings + arguments, in: scratch) {
            Problem.unreadableFile("GDAL cannot make a map of the file: \($0)")
        }
    }

    private func describe(_ path: String) async throws -> Raster {
        let answer = try await run(.info, ["--config", "CPL_LOG", "/dev/null", "-json", "-noct", path])
        guard let raster = try? JSONDecoder().decode(Raster.self, from: Data(answer.utf8)), !raster.bands.isEmpty else {
            throw Problem.unreadableFile("The file is damaged.")
        }
        return raster
    }

    /// Returns the options that give 8-bit red, green, blue and alpha, whatever the bands are.
    private static func colourOptions(for raster: Raster) -> [String] {
        let bands = raster.bands
        guard bands[0].colorInterpretation != "Palette" else { return ["-expand", "rgba"] }
        func band(_ colour: String) -> String? {
            bands.first { $0.colorInterpretation == colour }.map { String($0.band) }
        }
        let named = ["Red", "Green", "Blue"].compactMap(band)
        let colours = named.count == 3 ? named : bands.count >= 3 ? ["1", "2", "3"] : ["1", "1", "1"]
        let (isDeep, alpha) = (bands[0].type != "Byte", band("Alpha"))
        let isNegative = raster.metadata?.structure?["MINISWHITE"] == "YES"
        // Deeper samples are stretched over their range. Their alpha may end at 1, 255 or 65,535, so any is opaque.
        let range = isNegative ? ["0", isDeep ? "65535" : "255", "255", "0"] : []
        let stretch = isDeep || isNegative ? (1...3).flatMap { ["-scale_\($0)"] + range } : []
        let opacity = isDeep && alpha != nil ? ["-scale_4", "0", "1", "0", "255"] : []
        return (colours + [alpha ?? "mask"]).flatMap { ["-b", $0] } + stretch + opacity
            + ["-ot", "Byte", "-a_nodata", "none", "-colorinterp", "red,green,blue,alpha"]
    }
}
