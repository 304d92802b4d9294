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
        if Self.tiffSignatures.contains(where: { start.starts(with: $0.utf8) }) {
            try await onDiskThread { try FileSystem.move(upload.path, to: scratch.path("upload.tif")) }
            do {
                try await TileCutter(gdal: gdal, scratch: scratch).cut(scratch.path("upload.tif"), into: path)
            } catch is TileArchive.Unusable {
                throw Problem.unreadableFile("The GeoTIFF is transparent everywhere.")
            }
        } else if start.starts(with: "SQLite format 3".utf8) {
            try await onDiskThread { try FileSystem.move(upload.path, to: path) }
        } else {
            throw Problem.unreadableFile("The file is neither a GeoTIFF nor an MBTiles file.")
        }
        let archive: TileArchive
        do {
            archive = try await onDiskThread { try TileArchive(path: path, name: "The file") }
        } catch let error as TileArchive.Unusable {
            throw Problem.unreadableFile("\(error).")
        }
        guard let bounds = try? await archive.bounds() else { throw Problem.unreadableFile("The file is damaged.") }
        (self.scratch, self.path, self.bounds, zooms, credit) = (scratch, path, bounds, archive.zooms, archive.credit)
        (hash, byteCount) = try await onDiskThread {
            let file = try File(reading: path)
            return try (SHA256Digest(of: file), file.size())
        }
    }

    func keep(as name: StoredFile, in storage: any Storage) async throws {
        try await storage.put(path, as: name)
        withExtendedLifetime(scratch) {}
    }
}
