import Curl
import Foundation
import SystemSupport
import ZIP

/// Fills a `ModelFolder`. A file gets its name only once its hash has been checked.
public struct ModelFetcher: Sendable {
    public enum Outcome: Sendable { case present, copied, downloaded }

    private let folder: ModelFolder
    private let localFolder: String?
    private let proxy: String
    private let curl = Curl(label: "models", width: 1)

    /// - Parameter localFolder: A folder whose files are taken instead of being downloaded.
    public init(into folder: ModelFolder, from localFolder: String? = nil, proxy: String = "") {
        (self.folder, self.localFolder, self.proxy) = (folder, localFolder, proxy)
    }

    public func fetch(
        _ file: ModelFile, onProgress: @escaping @Sendable (_ bytes: Int, _ total: Int) -> Void = { _, _ in }
    ) async throws -> Outcome {
        let path = folder.path(of: file)
        if try await onDiskThread({ try file.matches(path) }) { return .present }
        let (partial, package) = ("\(path).part", "\(path).package")
        try await onDiskThread {
            // The server may run as another user than this command.
            if !FileSystem.exists(folder.path) {
                try FileSystem.createFolder(folder.path)
                chmod(folder.path, 0o755)
            }
        }
        guard let lock = try FileSystem.lock("\(folder.path)/fetch.lock") else {
            throw ModelError("another command is fetching models into \(folder.path)")
        }
        defer { for leftover in [partial, package, lock.path] { FileSystem.discard(leftover) } }
        if let local = localFolder.map({ "\($0)/\(file.name)" }), FileSystem.exists(local) {
            try await onDiskThread {
                let copy = try Self.create(partial)
                try File(reading: local).forEachChunk(copy.append)
                try install(copy, as: file, from: local)
            }
            return .copied
        }

        var failures: [String] = []
        for source in file.sources {
            do {
                let download = try Self.create(source.member == nil ? partial : package)
                try await curl.download(source.url, to: download, proxy: proxy) {
                    onProgress($0, source.byteCount ?? file.byteCount)
                }
                try await onDiskThread {
                    let made = try source.member.map { try Self.unpack($0, of: package, to: partial, as: file) }
                    try install(made ?? download, as: file, from: "the download")
                }
                return .downloaded
            } catch {
                failures.append("\(source.url): \(error)")
            }
        }
        throw ModelError("cannot get \(file.name) from " + failures.joined(separator: ", nor from "))
    }

    private func install(_ made: File, as file: ModelFile, from origin: String) throws {
        guard try file.matches(made.path) else { throw ModelError("\(origin) does not have the expected SHA-256") }
        fchmod(made.descriptor, 0o644)
        try made.sync()
        try FileSystem.move(made.path, to: folder.path(of: file))
    }

    private static func create(_ path: String) throws -> File {
        try FileSystem.remove(path)
        return try File(creating: path)
    }

    private static func unpack(_ member: String, of package: String, to path: String, as file: ModelFile) throws -> File
    {
        let (reader, output) = try (ZIPReader(path: package), create(path))
        while let entry = try reader.nextEntry() {
            guard entry.name == member else { continue }
            while try output.size() <= file.byteCount, let chunk = try reader.nextChunk() { try output.append(chunk) }
        }
        return output
    }
}
