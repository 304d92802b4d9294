import Foundation
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Has GDAL cut a GeoTIFF into the tiles of a web map.
struct TileCutter {
    /// The parts of `gdalinfo`'s answer that matter here.
    private struct Raster: Decodable {
        struct Band: Decodable {
            let band: Int
            let type: String
            let colorInterpretation: String
        }

        struct Present: Decodable {}

        let size: [Double]
        let bands: [Band]
        let geoTransform: [Double]?
        let coordinateSystem, gcps: Present?
    }

    /// The closest zoom level of maps, at which a pixel is 7 cm or less.
    private static let maxZoom = 21.0
    private static let maxPixels = 4e9

    let gdal: GDAL
    let scratch: ScratchFolder

    func cut(_ tiff: String, into tiles: String) async throws {
        let (coloured, trial, warped) = (
            scratch.path("rgba.vrt"), scratch.path("trial.vrt"), scratch.path("warped.vrt")
        )
        let settings =
            try await gdal.restriction(
                toDrivers: ["GTiff", "VRT", "MEM", "MBTiles", "PNG", "JPEG"], of: .info, in: scratch)
            + ["--config", "GDAL_CACHEMAX", "64", "--config", "GDAL_PAM_ENABLED", "NO"]
        @discardableResult func run(_ tool: GDAL.Tool, _ arguments: [String]) async throws -> String {
            try await gdal.run(tool, settings + arguments, in: scratch) {
                Problem.unreadableFile("GDAL cannot make a map of the file: \($0)")
            }
        }
        func describe(_ path: String) async throws -> Raster {
            let answer = try await run(.info, ["--config", "CPL_LOG", "/dev/null", "-json", "-nomd", "-noct", path])
            guard let raster = try? JSONDecoder().decode(Raster.self, from: Data(answer.utf8)), !raster.bands.isEmpty
            else {
                throw Problem.unreadableFile("The file is damaged.")
            }
            return raster
        }

        let original = try await describe(tiff)
        guard original.gcps != nil || original.geoTransform != nil && original.coordinateSystem != nil else {
            throw Problem.unreadableFile(
                "The TIFF does not say where it lies. Export it as a GeoTIFF with a coordinate system, for example from QGIS."
            )
        }
        try await run(
            .translate,
            ["-q", "-if", "GTiff", "-of", "VRT"] + Self.colourOptions(for: original.bands) + [tiff, coloured])
        let warp = ["-q", "-of", "VRT", "-t_srs", "EPSG:3857", "-ovr", "NONE", "-r", "bilinear"]
        try await run(.warp, warp + [coloured, trial])
        // Choose the first level that loses no detail, and warp straight onto its pixels.
        let natural = try await describe(trial).geoTransform?.dropFirst().first ?? 1
        let widest = MapView.equator / Double(Tile.side)
        let pixel = String(widest / exp2(min(max((log2(widest / natural) - 0.1).rounded(.up), 0), Self.maxZoom)))
        try await run(.warp, warp + ["-tr", pixel, pixel, "-tap", coloured, warped])
        let map = try await describe(warped)
        guard map.size.reduce(1, *) <= Self.maxPixels else {
            throw Problem.unreadableFile("The map would have more than 4,000 megapixels. Export it with larger pixels.")
        }
        try await run(
            .translate, ["-q", "-of", "MBTiles", "-co", "TILE_FORMAT=AUTO", "-co", "QUALITY=85", warped, tiles])
        try await run(.addOverviews, ["-q", "-oo", "TILE_FORMAT=AUTO", "-r", "average", "-minsize", "16", tiles])
        // GDAL stops at the level where the map is one tile large. Within a far larger extent, it adds wider views.
        let widestZoom = try await onDiskThread { try TileArchive(path: tiles, name: "The file").zooms.lowerBound }
        guard widestZoom > 4, let corner = map.geoTransform, corner.count == 6 else { return }
        let (reach, edge) = (8 * MapView.equator / exp2(Double(widestZoom)), MapView.equator / 2)
        let extent = ["MINX": corner[0] - reach, "MAXX": corner[0] + reach, "MINY": corner[3] - reach, "MAXY": corner[3] + reach]
        let opening = extent.map { "\($0)=\(min(max($1, -edge), edge))" } + ["ZOOM_LEVEL=\(widestZoom)"]
        try await run(.addOverviews, opening.flatMap { ["-oo", $0] } + ["-q", "-r", "average", tiles, "2", "4", "8", "16"])
    }

    /// Returns the options that give 8-bit red, green, blue and alpha, whatever the bands are.
    private static func colourOptions(for bands: [Raster.Band]) -> [String] {
        guard bands[0].colorInterpretation != "Palette" else { return ["-expand", "rgba"] }
        func band(_ colour: String) -> String? {
            bands.first { $0.colorInterpretation == colour }.map { String($0.band) }
        }
        let named = ["Red", "Green", "Blue"].compactMap(band)
        let colours = named.count == 3 ? named : bands.count >= 3 ? ["1", "2", "3"] : ["1", "1", "1"]
        // Deeper samples are stretched over their range. A mask already has eight bits.
        let stretch = bands[0].type == "Byte" ? [] : ["-ot", "Byte", "-scale_1", "-scale_2", "-scale_3"]
        return (colours + ["mask"]).flatMap { ["-b", $0] } + stretch + [
            "-a_nodata", "none", "-colorinterp", "red,green,blue,alpha",
        ]
    }
}
