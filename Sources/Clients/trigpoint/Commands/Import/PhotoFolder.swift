import Foundation

/// Finds the photos that imported rows name. A file from elsewhere must not make us send what lies outside the folder.
struct PhotoFolder {
    private let folder: URL

    init(_ folder: URL) { self.folder = folder.absoluteURL.resolvingSymlinksInPath() }

    /// By the whole name or, as that may be a path on another computer, by its last part.
    func file(named name: String) throws -> URL {
        let path = name.replacing("\\", with: "/")
        let candidates = [
            URL(filePath: path, relativeTo: folder.appending(path: "/")),
            folder.appending(path: URL(filePath: path).lastPathComponent),
        ]
        let found = candidates.map { $0.absoluteURL.standardized.resolvingSymlinksInPath() }.first {
            $0.pathComponents.starts(with: folder.pathComponents) && (try? FileKind($0.path)) == .file
        }
        guard let found else { throw Failure("it is not in \(folder.path). Name the photos' folder with --photos.") }
        return found
    }
}
