import Foundation

/// The copy of libheif that `scripts/build-libheif` makes where the system's is too old for recent iPhones' photos.
enum OwnLibheif {
    /// Loads the copy, if there is one. Whatever is loaded later and needs libheif then gets this one.
    static func load() throws {
        guard let path, FileManager.default.fileExists(atPath: path) else { return }
        guard dlopen(path, RTLD_NOW) != nil else {
            throw ImagingError.system("cannot load libheif: \(dlerror().map { String(cString: $0) } ?? path)")
        }
    }

    /// Where the copy belongs: in the program's own installation or build folder. No folder above that is searched,
    /// because other users may be able to put code there.
    private static var path: String? {
        let folder = URL(filePath: "/proc/self/exe").resolvingSymlinksInPath().deletingLastPathComponent()
        let parent = folder.deletingLastPathComponent()
        let prefix: URL? =
            switch folder.lastPathComponent {
            case "bin": parent
            case "debug", "release": parent.deletingLastPathComponent()
            default: nil
            }
        return prefix?.appending(path: "lib/trigpoint/libheif/libheif.so.1").path
    }
}
