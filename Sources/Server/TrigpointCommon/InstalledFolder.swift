import Foundation

/// Finds a folder of `share/trigpoint` in the executable's parent folders, as from `/usr/bin` or a build folder.
package func installedFolder(_ name: String) -> URL? {
    let program = URL(filePath: "/proc/self/exe").resolvingSymlinksInPath()
    return sequence(first: program) { $0.pathComponents.count > 1 ? $0.deletingLastPathComponent() : nil }
        .map { $0.appending(path: "share/trigpoint/\(name)") }
        .first { FileManager.default.fileExists(atPath: $0.path) }
}
