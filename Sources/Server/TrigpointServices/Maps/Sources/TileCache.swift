import Foundation
import SystemSupport

/// Keeps services' tiles on this server's disk, within a size.
///
/// Tiles are written to a folder `recent`. When that holds half the size, it replaces `older`, from which a tile that
/// is used moves back. So the least used tiles go, and no index is needed.
struct TileCache: Sendable {
    /// How long a tile is used without asking its source again.
    private static let lifetime: TimeInterval = 30 * 86_400
    /// The disk space that the cache leaves to photos.
    private static let minFreeBytes = 1_000_000_000
    private static let blockBytes = 4096

    private final class Usage {
        /// The bytes in `recent`. Nil until they have been counted.
        var recent: Int?
    }

    private let folder, recent, older: String
    private let maxBytes: Int
    private let thread = BlockingPool(label: "tile-cache", resources: [Usage()])

    init(folder: String, maxBytes: Int) {
        (self.folder, recent, older, self.maxBytes) = (folder, "\(folder)/recent", "\(folder)/older", maxBytes)
    }

    func picture(of tile: Tile, version: String) async -> (picture: TilePicture, isFresh: Bool)? {
        let name = Self.name(of: tile, version: version)
        return try? await thread.run { usage in
            let path = "\(recent)/\(name)"
            if let size = FileSystem.size(of: "\(older)/\(name)") {
                try place("\(older)/\(name)", as: name, size, usage)
            }
            let stored = try FileManager.default.attributesOfItem(atPath: path)[.modificationDate] as? Date
            let isFresh = stored.map { abs($0.timeIntervalSinceNow) < Self.lifetime } ?? false
            return FileManager.default.contents(atPath: path).flatMap(TilePicture.init).map { ($0, isFresh) }
        }
    }

    /// Stores a tile if it can. Maps work without the cache, so a failure is no error.
    func keep(_ picture: TilePicture, of tile: Tile, version: String) async {
        try? await thread.run { usage in
            try FileSystem.createFolder(folder)
            guard picture.bytes.count < maxBytes / 2, try FileSystem.availableBytes(at: folder) > Self.minFreeBytes
            else {
                return
            }
            try picture.bytes.write(to: URL(filePath: "\(folder)/new"))
            try place("\(folder)/new", as: Self.name(of: tile, version: version), picture.bytes.count, usage)
        }
    }

    func removeAll(exceptVersions wanted: Set<String>) async throws {
        try await thread.run { usage in
            for part in [recent, older] {
                for name in try FileSystem.names(in: part) where !wanted.contains(String(name.prefix { $0 != "-" })) {
                    FileSystem.discard("\(part)/\(name)")
                    usage.recent = nil
                }
            }
        }
    }

    /// Moves a file into `recent`.
    private func place(_ path: String, as name: String, _ size: Int, _ usage: Usage) throws {
        var used =
            try usage.recent
            ?? FileSystem.names(in: recent).reduce(0) { $0 + Self.space(FileSystem.size(of: "\(recent)/\($1)") ?? 0) }
        let moving = "\(folder)/moving"
        rename(path, moving)
        if used + Self.space(size) > maxBytes / 2 {
            FileSystem.discard(older)
            rename(recent, older)
            used = 0
        }
        try FileSystem.createFolder(recent)
        rename(moving, "\(recent)/\(name)")
        FileSystem.discard("\(older)/\(name)")
        usage.recent = used + Self.space(size)
    }

    private static func space(_ size: Int) -> Int { (size / blockBytes + 1) * blockBytes }

    private static func name(of tile: Tile, version: String) -> String {
        "\(version)-\(tile.zoom)-\(tile.column)-\(tile.row)"
    }
}
