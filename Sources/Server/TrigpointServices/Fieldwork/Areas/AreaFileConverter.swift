import Database
import Formats
import Foundation
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Turns an uploaded file of parcels into layers that `GeoFileReader` can read, with GDAL where that is needed.
struct AreaFileConverter: Sendable {
    struct Layer: Sendable {
        let file: File
        /// Whether GDAL has made it, so that it is UTF-8 on WGS 84 whatever the upload was.
        let isConverted: Bool
    }

    let gdal: GDAL
    let scratch: ScratchFolder
    let options: FileOptions

    func layers(in received: FileSource.Received) async throws -> [Layer] {
        var layers: [Layer] = []
        for source in try await onDiskThread({ try GeoSource.all(in: received.incoming.path, to: scratch) }) {
            switch source {
            case .text(let path):
                layers.append(Layer(file: try await onDiskThread { try File(reading: path) }, isConverted: false))
            case .shapefile(let path):
                let encoding = try await onDiskThread { try encodingArguments(forShapefile: path) }
                layers.append(try await geoJSON(of: encoding + [path], driver: "ESRI Shapefile"))
            case .geoPackage(let path): layers += try await self.layers(inGeoPackage: path)
            case .gml(let path): layers += try await self.layers(inGeoPackage: geoPackage(of: path, driver: "GML"))
            case .fileGeodatabase(let path):
                layers += try await self.layers(inGeoPackage: geoPackage(of: path, driver: "OpenFileGDB"))
            }
            guard layers.count <= GeoSource.maxLayers else { throw Self.tooManyLayers }
        }
        return layers
    }

    private static let tooManyLayers = Problem.unreadableFile("The file has more than \(GeoSource.maxLayers) layers.")

    private func layers(inGeoPackage path: String) async throws -> [Layer] {
        let tables = try await Self.tables(inGeoPackage: path)
        guard tables.count <= GeoSource.maxLayers else { throw Self.tooManyLayers }
        var layers: [Layer] = []
        for table in tables { layers.append(try await geoJSON(of: [path, table], driver: "GPKG")) }
        return layers
    }

    /// Copies every layer into a GeoPackage, which can list them. A GeoJSON file holds only one.
    private func geoPackage(of path: String, driver: String) async throws -> String {
        let target = scratch.path("\(UUID()).gpkg")
        let format = ["-f", "GPKG", "-unsetFid", "-lco", "FID=trigpoint_fid", "-lco", "SPATIAL_INDEX=NO"]
        try await convert(format + [target, path], drivers: [driver, "GPKG"])
        return target
    }

    private func geoJSON(of source: [String], driver: String) async throws -> Layer {
        let name = "\(UUID()).geojson"
        let system = try await onDiskThread {
            try options.crs.map { _ in try options.positionParser().system?.name ?? "EPSG:4326" }
        }
        let format = [
            "-f", "GeoJSON", "-t_srs", "EPSG:4326", "-nlt", "CONVERT_TO_LINEAR", "-dim", "XY", "-lco",
            "COORDINATE_PRECISION=9",
        ]
        try await convert(
            format + (system.map { ["-s_srs", $0] } ?? []) + [scratch.path(name)] + source,
            drivers: [driver, "GeoJSON"])
        return Layer(file: try await scratch.open(name), isConverted: true)
    }

    private func convert(_ arguments: [String], drivers: [String]) async throws {
        try await gdal.convert(gdal.restriction(toDrivers: drivers, in: scratch) + arguments, in: scratch) { cause in
            cause.contains("no coordinate system") || cause.contains("source layer has no")
                ? Problem.unreadableFile(
                    "The file does not say which coordinate system it is in. Choose it, or add the Shapefile’s .prj.",
                    needs: Parameter.crs.name)
                : Problem.unreadableFile("GDAL cannot convert the file: \(cause)")
        }
    }

    /// Returns the arguments that tell GDAL a Shapefile's encoding, which it would otherwise guess. Throws unless the
    /// attributes are text in it. This blocks the thread.
    private func encodingArguments(forShapefile path: String) throws -> [String] {
        let stem = path.dropLast("shp".count)
        guard FileSystem.exists(stem + "dbf") else { return [] }
        let table = try File(reading: stem + "dbf")
        let header = try table.read(upTo: 32)
        // The code page 0x57 stands for whichever one the writer's computer used.
        let isDeclared =
            FileSystem.size(of: stem + "cpg") ?? 0 > 0 || header.count == 32 && ![0, 0x57].contains(header[29])
        guard header.count == 32, options.hasChosenEncoding || !isDeclared else { return [] }
        let (start, length) = (Int(header[8]) | Int(header[9]) << 8, max(Int(header[10]) | Int(header[11]) << 8, 1))
        let encoding = options.table.encoding
        for (number, offset) in stride(from: start, to: try table.size(), by: length).enumerated() {
            guard try !encoding.canDecode(table.read(upTo: length, at: offset)) else { continue }
            let error = FormatError.badText(at: "The Shapefile’s record \(number + 1)", in: encoding)
            throw Problem.unreadableFile(error.description, needs: error.needs?.rawValue)
        }
        return ["-oo", "ENCODING=\(encoding)"]
    }

    private static func tables(inGeoPackage path: String) async throws -> [String] {
        let names: [String]? = try? await onDiskThread { try DatabaseFile(path: path) { _ in } }.read { db in
            try db.values(
                "SELECT table_name FROM gpkg_contents WHERE data_type = 'features' LIMIT \(GeoSource.maxLayers + 1)")
        }
        guard let names, !names.isEmpty else {
            throw Problem.unreadableFile("The file is a database, but no GeoPackage with features.")
        }
        // GDAL would read a name that starts with "-" as an option, and one that starts with "@" as a file of options.
        if let unsafeName = names.first(where: { [UInt8(ascii: "-"), UInt8(ascii: "@")].contains($0.utf8.first) }) {
            throw Problem.unreadableFile("Give the layer \(unsafeName.quoted) a name that begins with a letter.")
        }
        return names
    }
}
