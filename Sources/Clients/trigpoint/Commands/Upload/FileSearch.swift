import Foundation
import Media

/// A recursive search for files, in name order. Symbolic links are followed, and no folder is read twice.
struct FileSearch {
    struct Candidate {
        let path: String
        /// Whether the file was named on the command line or has a picture's extension. If so, it is never skipped
        /// silently.
        let shouldBePhoto: Bool
        /// Why it is not to be sent, whatever its content.
        var reasonToSkip: String?

        var hasVideoName: Bool { VideoFormat.fileExtensions.contains(FileSearch.parts(of: path).suffix) }
    }

    private static let pictureExtensions: Set = [
        "jpg", "jpeg", "heic", "heif", "avif", "png", "webp", "tif", "tiff", "dng",
    ]
    /// Cameras' own raw formats, which begin like a TIFF.
    private static let rawExtensions: Set = [
        "nef", "nrw", "cr2", "arw", "sr2", "pef", "srw", "3fr", "erf", "iiq", "gpr",
    ]

    private(set) var candidates: [Candidate] = []
    private(set) var unreadableFolders: [(path: String, reason: String)] = []
    private var photoStems: Set<String> = []
    private var visited: Set<[UInt64]> = []

    /// Searches the paths. This blocks the thread.
    init(_ paths: [String]) {
        for path in paths { visit(path, shouldBePhoto: true) }
        // A sidecar is read with its photo, even if a pattern such as * has named it too.
        let photos = candidates.filter { Self.pictureExtensions.contains(Self.parts(of: $0.path).suffix) }
        let sidecars = Set(photos.flatMap { Sidecars(ofPhoto: $0.path).paths })
        candidates.removeAll { sidecars.contains($0.path) }
        photoStems = Set(photos.map { Self.parts(of: $0.path).stem.lowercased() })
        // Photos go first, because one video can take as long as a hundred of them.
        candidates = candidates.filter { !$0.hasVideoName } + candidates.filter(\.hasVideoName)
    }

    /// Whether a photo has the same name, as a Live Photo's has.
    func hasPhoto(beside path: String) -> Bool { photoStems.contains(Self.parts(of: path).stem.lowercased()) }

    private mutating func visit(_ path: String, shouldBePhoto: Bool) {
        guard case .folder(let identity) = try? FileKind(path) else {
            return candidates.append(Candidate(path: path, shouldBePhoto: shouldBePhoto))
        }
        guard visited.insert(identity).inserted else { return }
        do {
            let names = try FileManager.default.contentsOfDirectory(atPath: path).sorted()
            let finished = Set(
                names.map(Self.parts).filter { ["jpg", "jpeg", "heic"].contains($0.suffix) }.map(\.stem))
            for name in names {
                let (file, parts) = (path.hasSuffix("/") ? path + name : "\(path)/\(name)", Self.parts(of: name))
                if parts.suffix == "dng", finished.contains(parts.stem) {
                    candidates.append(
                        Candidate(
                            path: file, shouldBePhoto: false, reasonToSkip: "it is the raw copy of the photo beside it")
                    )
                } else if Self.rawExtensions.contains(parts.suffix) {
                    candidates.append(
                        Candidate(path: file, shouldBePhoto: false, reasonToSkip: "it is a raw file, and not a DNG"))
                } else {
                    // On a memory card, macOS keeps the attributes of IMG_1.JPG in ._IMG_1.JPG.
                    visit(file, shouldBePhoto: !name.hasPrefix("._") && Self.pictureExtensions.contains(parts.suffix))
                }
            }
        } catch {
            unreadableFolders.append((path, "cannot list the folder: \(error.localizedDescription)"))
        }
    }

    private static func parts(of name: String) -> (stem: Substring, suffix: String) {
        guard let dot = name.lastIndex(of: ".") else { return (name[...], "") }
        return (name[..<dot], name[dot...].dropFirst().lowercased())
    }
}
