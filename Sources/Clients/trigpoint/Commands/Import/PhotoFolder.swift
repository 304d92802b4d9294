import Foundation

/// Finds the photos that imported rows name. It never looks outside the folder, because the rows are untrusted.
struct PhotoFolder {
    /// The folders in which ODK, Kobo, Epicollect5 and QField put an export's photos. Others may be none of its
    /// business.
    private static let mediaFolders = ["media", "attachments", "photo", "photos", "images", "DCIM"]

    private let folder: URL
    /// The files in the media folders, by name.
    private lazy var media: [String: [URL]] = {
        let files = Self.mediaFolders.flatMap { name in
            FileManager.default.enumerator(at: folder.appending(path: name), includingPropertiesForKeys: nil)?
                .compactMap { $0 as? URL } ?? []
        }
        return Dictionary(grouping: files, by: \.lastPathComponent)
    }()

    init(_ folder: URL) { self.folder = folder.absoluteURL.resolvingSymlinksInPath() }

    /// Looks for a photo by its whole path and then, as that may be a path on another computer, by its file name:
    /// in the folder, and in its media folders if only one file there has that name.
    mutating func file(named name: String) throws -> URL {
        let path = name.replacing("\\", with: "/")
        let candidates = [
            URL(filePath: path, relativeTo: folder.appending(path: "/")),
            folder.appending(path: URL(filePath: path).lastPathComponent),
        ]
        if let found = firstFile(among: candidates) { return found }
        let namesakes = media[URL(filePath: path).lastPathComponent] ?? []
        guard namesakes.count < 2 else { throw Failure("\(namesakes.count) files in \(folder.path) have that name") }
        guard let found = firstFile(among: namesakes) else {
            throw Failure("it is not in \(folder.path). Name the photos' folder with --photos.")
        }
        return found
    }

    private func firstFile(among candidates: [URL]) -> URL? {
        candidates.map { $0.absoluteURL.standardized.resolvingSymlinksInPath() }.first {
            $0.pathComponents.starts(with: folder.pathComponents) && (try? FileKind($0.path)) == .file
        }
    }
}
