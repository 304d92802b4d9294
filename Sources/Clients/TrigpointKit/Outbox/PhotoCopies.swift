import Foundation
import SystemSupport

enum PhotoLocation: Hashable, Sendable {
    /// The outbox's own copy. It has a name and no path because iOS moves an app's folders when it is updated.
    case copy(name: String)
    /// The path of the caller's own file, which the outbox never changes or deletes.
    case inPlace(String)

    var copyName: String? { if case .copy(let name) = self { name } else { nil } }
    var pathInPlace: String? { if case .inPlace(let path) = self { path } else { nil } }
}

/// The folder in which an outbox keeps the photos that it has yet to send.
struct PhotoCopies: Sendable {
    let folder: String

    func path(of location: PhotoLocation) -> String {
        switch location {
        case .copy(let name): "\(folder)/\(name)"
        case .inPlace(let path): path
        }
    }

    /// Copies and syncs all of the files, or none.
    func make(of files: [PhotoFile]) async throws -> [Outbox.Photo] {
        let locations = files.map { _ in PhotoLocation.copy(name: UUID().uuidString.lowercased()) }
        return try await onDiskThread {
            do {
                try FileSystem.createFolder(folder)
                let photos = try zip(files, locations).map(copy)
                try File(reading: folder).sync()
                return photos
            } catch {
                for location in locations { FileSystem.discard(path(of: location)) }
                throw error
            }
        }
    }

    func discard(of item: Outbox.Item) async {
        await discard(item.photos.compactMap(\.location.copyName))
    }

    func discardAll(except needed: Set<String>) async {
        let names = try? await onDiskThread { try FileManager.default.contentsOfDirectory(atPath: folder) }
        await discard((names ?? []).filter { !needed.contains($0) })
    }

    private func discard(_ names: [String]) async {
        try? await onDiskThread {
            for name in names { FileSystem.discard(path(of: .copy(name: name))) }
        }
    }

    private func copy(_ photo: PhotoFile, to location: PhotoLocation) throws -> Outbox.Photo {
        let copy = try File(creating: path(of: location))
        let original = try HashedFile(File(reading: photo.url.path), visit: copy.append)
        try copy.sync()
        return Outbox.Photo(original, named: photo.name, at: location)
    }
}
