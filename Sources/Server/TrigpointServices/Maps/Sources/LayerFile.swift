import Cryptography
import Foundation
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// An uploaded MBTiles file, or the one that has been cut from an uploaded GeoTIFF.
struct LayerFile: Sendable {
    private static let tiffSignatures = ["II*\0", "MM\0*", "II+\0", "MM\0+"]

    let zooms: ClosedRange<Int>
    let bounds: BoundingBox?
    let credit: String
    let hash: SHA256Digest
    let byteCount: Int
    private let path: String
    private let scratch: ScratchFolder

    init(_ upload: IncomingFile, gdal: GDAL, folder: DataFolder) async throws {
        let scratch = try await ScratchFolder(in: folder)
        let path = scratch.path("tiles.mbtiles")
        let start = try await onDiskThread { try File(reading: upload.path).read(upTo: 16) }
        let isTIFF = Self.tiffSignatures.contains { start.starts(with: $0.utf8) }
        guard isTIFF || start.starts(with: "SQLite format 3".utf8) else {
            throw Problem.unreadableFile("The file is neither a GeoTIFF nor an MBTiles file.")
        }
        try await onDiskThread { try FileSystem.move(upload.path, to: isTIFF ? scratch.path("upload.tif") : path) }
        if isTIFF { try await TileCutter(gdal: gdal, scratch: scratch).cut(scratch.path("upload.tif"), into: path) }
        var archive = try await Self.open(path)
        guard let bounds = try? await archive.bounds() else { throw Problem.unreadableFile("The file is damaged.") }
        do {
            try await TileCutter(gdal: gdal, scratch: scratch).addWiderViews(
                to: path, covering: bounds, from: archive.zooms.lowerBound)
        } catch is Problem where !isTIFF && archive.zooms.count > 2 {
            // GDAL cannot add to every kind of MBTiles file, and this one has wider views of its own.
        }
        archive = try await Self.open(path)
        (self.scratch, self.path, self.bounds, zooms, credit) = (scratch, path, bounds, archive.zooms, archive.credit)
        (hash, byteCount) = try await onDiskThread {
            let file = try File(reading: path)
            return try (SHA256Digest(of: file), file.size())
        }
    }

    private static func open(_ path: String) async throws -> TileArchive {
        do {
            return try await onDiskThread { try TileArchive(path: path, name: "The file") }
        } catch let error as TileArchive.Unusable {
            throw Problem.unreadableFile("\(error).")
        }
    }

    func keep(as name: StoredFile, in storage: any Storage) async throws {
        try await storage.put(path, as: name)
        withExtendedLifetime(scratch) {}
    }
}
