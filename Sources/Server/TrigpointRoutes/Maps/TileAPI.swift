import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Routes {
    mutating func addTileAPI(_ layers: ProjectLayers) {
        addRaw(API.builtInTile) { context in
            let file = try context.path(.tileFile)
            let tile = try context.tile(row: file.hasSuffix(".png") ? Int(file.dropLast(4)) : nil)
            return Response(try await layers.standard.builtIn.picture(of: tile), caching: "public, max-age=604800")
        }
        addPage(.get, StandardMaps.archivePath) { context in
            guard let tile = try? context.tile(row: context.path(.tileRow)),
                let picture = try await layers.standard.archivedPicture(of: tile)
            else { return Response(status: 404) }
            return Response(picture, caching: "public, max-age=86400")
        }
        addRaw(API.layerTile) { context in
            let served = try await layers.tile(
                context.tile(row: context.path(.tileRow)), of: context.path(.layerSource), in: context.slug,
                as: context.caller)
            guard let picture = served.picture else {
                // The gap may be a fault of the source, so neither browsers nor the app keep it.
                var gap = Response(.blank, caching: "no-store")
                gap.headers["Trigpoint-Tile"] = "missing"
                return gap
            }
            // Browsers keep no private tile, so that nothing of a survey stays on a phone after signing out.
            let caching =
                !served.isPublic ? "no-store" : served.mayStore ? "public, max-age=3600" : "private, max-age=300"
            return Response(picture, caching: caching)
        }
    }
}

extension APIContext {
    fileprivate func tile(row: Int?) throws -> Tile {
        guard let row, let tile = try Tile(zoom: path(.tileZoom), column: path(.tileColumn), row: row) else {
            throw Problem.notFound("There is no such tile.")
        }
        return tile
    }
}

extension Response {
    fileprivate init(_ picture: TilePicture, caching: String) {
        self.init(
            headers: ["Content-Type": picture.format.mediaType, "Cache-Control": caching], body: .data(picture.bytes))
    }
}
