import Foundation

/// Finds the photos that imported rows name. It never looks outside the folder, because the rows are untrusted.
struct PhotoFolder {
    private let folder: URL

    init(_ folder: URL) { self.folder = folder.absoluteURL.resolvingSymlinksInPath() }

    /// Looks for a photo by its whole path and then, as that may be a path on another computer, by its file name.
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
