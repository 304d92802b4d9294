import Foundation

/// A recursive search for files, in name order. Symbolic links are followed, and no folder is read twice.
struct FileSearch {
    struct Candidate {
        let path: String
        /// Whether the file was named on the command line or has a picture's extension. If so, it is never skipped
        /// silently.
        let shouldBePhoto: Bool
    }

    private static let pictureExtensions: Set = ["jpg", "jpeg", "heic", "heif", "avif", "png", "webp"]

    private(set) var candidates: [Candidate] = []
    private(set) var unreadableFolders: [(path: String, reason: String)] = []
    private var visited: Set<[UInt64]> = []

    /// Searches the paths. This blocks the thread.
    init(_ paths: [String]) {
        for path in paths { visit(path, shouldBePhoto: true) }
    }

    private mutating func visit(_ path: String, shouldBePhoto: Bool) {
        guard case .folder(let identity) = try? FileKind(path) else {
            return candidates.append(Candidate(path: path, shouldBePhoto: shouldBePhoto))
        }
        guard visited.insert(identity).inserted else { return }
        do {
            for name in try FileManager.default.contentsOfDirectory(atPath: path).sorted() {
                visit(path.hasSuffix("/") ? path + name : "\(path)/\(name)", shouldBePhoto: Self.suggestsPhoto(name))
            }
        } catch {
            unreadableFolders.append((path, "cannot list the folder: \(error.localizedDescription)"))
        }
    }

    private static func suggestsPhoto(_ name: String) -> Bool {
        // On a memory card, macOS keeps the attributes of IMG_1.JPG in ._IMG_1.JPG.
        guard !name.hasPrefix("._"), let dot = name.lastIndex(of: ".") else { return false }
        return pictureExtensions.contains(name[dot...].dropFirst().lowercased())
    }
}
