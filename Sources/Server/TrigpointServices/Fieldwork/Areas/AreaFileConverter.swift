import Database
import Foundation
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore
import ZIP

/// Turns a GeoPackage or a zipped Shapefile, in any coordinate system, into GeoJSON on WGS 84.
struct AreaFileConverter: Sendable {
    private static let (maxLayers, maxUnpackedBytes) = (20, 1_000_000_000)
    private static let shapefileSignature: [UInt8] = [0, 0, 0x27, 0x0A]
    private static let shapefileExtensions = ["shp", "shx", "dbf", "prj", "cpg"]

    let gdal: GDAL
    let folder: DataFolder

    /// Returns one GeoJSON file per layer, or nil if the upload is neither a GeoPackage nor a zipped Shapefile.
    func layers(in received: FileSource.Received) async throws -> [File]? {
        let (path, scratch) = (received.incoming.path, try await ScratchFolder(in: folder))
        let start = try await onDiskThread { try received.open().read(upTo: 16) }
        // GDAL detects a format by content, and some formats can refer to other files on the server. So it gets only
        // files that start with the signature of a GeoPackage or a Shapefile.
        let sources: [[String]]
        if start.starts(with: "SQLite format 3\0".utf8) {
            let copy = scratch.path("file.gpkg")
            try await onDiskThread { try FileSystem.move(path, to: copy) }
            sources = try await Self.tables(inGeoPackage: copy).map { [copy, $0] }
        } else if start.starts(with: ZIPReader.signature) {
            sources = try await onDiskThread { try Self.unpackShapefiles(path, to: scratch) }.map {
                [$0]
            }
        } else if start.starts(with: Self.shapefileSignature) {
            throw Problem.unreadableFile(
                "A Shapefile is several files. Put the .shp, .shx, .dbf and .prj into one ZIP, and send that.")
        } else {
            return nil
        }
        guard !sources.isEmpty else { return nil }
        guard sources.count <= Self.maxLayers else {
            throw Problem.unreadableFile("The file has more than \(Self.maxLayers) layers.")
        }
        var files: [File] = []
        for (number, source) in sources.enumerated() {
            let options = [
                "--config", "GDAL_SKIP", "OGR_VRT SQLite", "-f", "GeoJSON", "-t_srs", "EPSG:4326", "-nlt",
                "CONVERT_TO_LINEAR", "-dim", "XY", "-lco",
                "COORDINATE_PRECISION=9",
            ]
            try await gdal.convert(options + [scratch.path("\(number).geojson")] + source, in: scratch) { cause in
                Problem.unreadableFile(
                    cause.contains("no coordinate system") || cause.contains("source layer has no")
                        ? "The file does not say which coordinate system it is in. A Shapefile needs its .prj."
                        : "GDAL cannot convert the file: \(cause)")
            }
            files.append(try await scratch.open("\(number).geojson"))
        }
        return files
    }

    private static func tables(inGeoPackage path: String) async throws -> [String] {
        let names: [String]? = try? await onDiskThread { try DatabaseFile(path: path) { _ in } }.read { db in
            try db.values("SELECT table_name FROM gpkg_contents WHERE data_type = 'features' LIMIT \(maxLayers + 1)")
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

    /// Extracts the Shapefiles under numbered names, never the archive's own. Returns the paths of the `.shp` files,
    /// which is empty for another kind of ZIP, such as a KMZ.
    private static func unpackShapefiles(_ path: String, to scratch: ScratchFolder) throws -> [String] {
        var (stems, shapes, size) = ([String](), Set<String>(), 0)
        do {
            let zip = try ZIPReader(path: path)
            while let entry = try zip.nextEntry(), stems.count <= maxLayers {
                let (stem, part) = (String(entry.name.dropLast(4)).lowercased(), entry.name.suffix(4).lowercased())
                guard shapefileExtensions.contains(where: { "." + $0 == part }), !stem.hasPrefix("__macosx/") else {
                    continue
                }
                if !stems.contains(stem) { stems.append(stem) }
                let target = scratch.path("\(stems.firstIndex(of: stem) ?? 0)\(part)")
                guard !FileSystem.exists(target) else { continue }
                let file = try File(creating: target)
                while let bytes = try zip.nextChunk() {
                    size += bytes.count
                    guard size <= maxUnpackedBytes else {
                        throw Problem.bodyTooLarge("The unpacked file", limit: maxUnpackedBytes)
                    }
                    try file.append(bytes)
                }
                guard part == ".shp" else { continue }
                guard try File(reading: target).read(upTo: 4) == shapefileSignature else {
                    throw Problem.unreadableFile("\(entry.name.quoted) is no Shapefile.")
                }
                shapes.insert(target)
            }
        } catch is ZIPError {
            throw Problem.unreadableFile("The ZIP file is damaged or encrypted.")
        }
        guard stems.count <= maxLayers else {
            throw Problem.unreadableFile("The file has more than \(maxLayers) layers.")
        }
        return shapes.sorted()
    }
}
