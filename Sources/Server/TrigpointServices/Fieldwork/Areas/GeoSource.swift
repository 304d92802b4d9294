import Formats
import Foundation
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore
import ZIP

/// A data set in an uploaded file, at a path in a scratch folder. No path holds a name from the upload.
enum GeoSource: Hashable, Sendable {
    case shapefile(String)
    case geoPackage(String)
    case gml(String)
    case fileGeodatabase(String)
    /// GeoJSON or KML, which need no GDAL.
    case text(String)

    static let maxLayers = 20
    private static let (maxUnpackedBytes, maxFiles) = (1_000_000_000, 2000)
    private static let shapefileSignature: [UInt8] = [0, 0, 0x27, 0x0A]
    private static let shapefileParts: Set = ["shp", "shx", "dbf", "prj", "cpg"]
    private static let singleFiles: Set = ["gpkg", "gml", "xml", "geojson", "json", "kml"]

    /// Returns the data sets in an upload, which it moves into `scratch`. This blocks the thread.
    static func all(in path: String, to scratch: ScratchFolder) throws -> [GeoSource] {
        let start = try File(reading: path).read(upTo: 4)
        guard start != shapefileSignature else {
            throw Problem.unreadableFile(
                "A Shapefile is several files. Put the .shp, .shx, .dbf and .prj into one ZIP, and send that.")
        }
        guard start == ZIPReader.signature else { return [try identify(path, as: scratch.path("0")) ?? .text(path)] }
        let found: [GeoSource]
        do { found = try unpack(path, to: scratch) } catch let error as ZIPError {
            throw Problem.unreadableFile(
                error.isOverLimit ? "The file cannot be unpacked: \(error)." : "The ZIP file is damaged or encrypted.")
        }
        // Downloads often add a KML preview, or metadata as JSON, to the real data.
        let forGDAL = found.filter { if case .text = $0 { false } else { true } }
        guard !found.isEmpty else {
            throw Problem.unreadableFile(
                "The ZIP holds no Shapefile, GeoPackage, file geodatabase, GML, GeoJSON or KML.")
        }
        return forGDAL.isEmpty ? found : forGDAL
    }

    /// Recognises a GeoPackage or GML by its content, and gives it the extension that GDAL expects.
    private static func identify(_ path: String, as stem: String) throws -> GeoSource? {
        let file = try File(reading: path)
        let start = String(decoding: try file.read(upTo: 4096), as: UTF8.self)
        if start.hasPrefix("SQLite format 3\0") {
            try FileSystem.move(path, to: stem + ".gpkg")
            return .geoPackage(stem + ".gpkg")
        }
        guard try GeoFileReader.markup(of: file).isXML, start.contains("opengis.net/gml"), !start.contains("<kml"),
            !start.contains(":MD_Metadata")
        else { return nil }
        try FileSystem.move(path, to: stem + ".gml")
        return .gml(stem + ".gml")
    }

    private static func unpack(_ path: String, to scratch: ScratchFolder) throws -> [GeoSource] {
        var (stems, sources, size, count) = ([String: String](), [GeoSource](), 0, 0)
        let zip = try ZIPReader(path: path)
        while let entry = try zip.nextEntry() {
            let name = entry.name.lowercased().replacing("\\", with: "/")
            let (base, suffix) = (
                String(name.split(separator: "/").last ?? ""), String(name.split(separator: ".").last ?? "")
            )
            let isTable = base.wholeMatch(of: /a[0-9a-f]{8}\.gdbtabl[ex]/) != nil
            guard isTable || shapefileParts.contains(suffix) || singleFiles.contains(suffix), entry.isPlainFile,
                !name.hasPrefix("__macosx/")
            else { continue }
            let group =
                isTable
                ? String(name.dropLast(base.count)) : shapefileParts.contains(suffix) ? String(name.dropLast(3)) : name
            let stem = stems[group] ?? scratch.path(String(stems.count))
            if isTable, stems[group] == nil {
                try FileSystem.createFolder(stem + ".gdb")
                sources.append(.fileGeodatabase(stem + ".gdb"))
            }
            stems[group] = stem
            let target = isTable ? "\(stem).gdb/\(base)" : shapefileParts.contains(suffix) ? "\(stem).\(suffix)" : stem
            guard !FileSystem.exists(target) else { continue }
            let file = try File(creating: target)
            while let bytes = try zip.nextChunk() {
                size += bytes.count
                guard size <= maxUnpackedBytes else {
                    throw Problem.bodyTooLarge("The unpacked file", limit: maxUnpackedBytes)
                }
                try file.append(bytes)
            }
            if suffix == "shp" {
                guard try file.read(upTo: 4) == shapefileSignature else {
                    throw Problem.unreadableFile("\(entry.name.quoted) is no Shapefile.")
                }
                sources.append(.shapefile(target))
            } else if singleFiles.contains(suffix),
                let source = try identify(target, as: stem) ?? text(file, suffix: suffix)
            {
                sources.append(source)
            }
            count += 1
            guard sources.count <= maxLayers, count <= maxFiles else {
                throw Problem.unreadableFile(
                    "The ZIP has more than \(maxLayers) layers or \(maxFiles.counting("file")).")
            }
        }
        return sources
    }

    private static func text(_ file: File, suffix: String) throws -> GeoSource? {
        let mentionsFeatures = String(decoding: try file.read(upTo: 4096), as: UTF8.self).contains("Feature")
        return suffix == "kml" || suffix == "geojson" || suffix == "json" && mentionsFeatures ? .text(file.path) : nil
    }
}
