import Foundation
import SystemSupport

package struct FolderStorage: Storage {
    package let root: String

    package init(root: String) {
        self.root = root
    }

    package var description: String { root }

    package func put(_ path: String, as file: StoredFile) async throws {
        try await onDiskThread {
            try File(reading: path).sync()
            try FileSystem.move(path, to: fullPath(of: file))
        }
    }

    package func fetchUnverified(_ file: StoredFile) async throws -> LocalFile {
        LocalFile(permanent: try await openUnverified(file).path)
    }

    package func openUnverified(_ file: StoredFile) async throws -> File {
        try await onDiskThread { try File(reading: fullPath(of: file)) }
    }

    package func size(of file: StoredFile) async throws -> Int? {
        try await onDiskThread {
            FileSystem.exists(fullPath(of: file)) ? try File(reading: fullPath(of: file)).size() : nil
        }
    }

    package func remove(_ file: StoredFile) async throws {
        try await onDiskThread {
            try FileSystem.remove(fullPath(of: file))
            // Each upload has its own folder, which is removed with its last file.
            if file.path.hasPrefix(StoredFile.uploads) { rmdir("\(root)/\(StoredFile.uploads)\(file.id)") }
        }
    }

    package func list(_ prefix: String) async throws -> [StoredFile] {
        let folder = prefix.lastIndex(of: "/").map { String(prefix[...$0]) } ?? ""
        return try await onDiskThread { try files(in: folder, startingWith: prefix) }
    }

    private func files(in folder: String, startingWith prefix: String) throws -> [StoredFile] {
        try FileSystem.names(in: "\(root)/\(folder)").map { folder + $0 }.filter { $0.hasPrefix(prefix) }.flatMap {
            path in
            FileSystem.exists("\(root)/\(path)/")
                ? try files(in: path + "/", startingWith: prefix) : [StoredFile(path: path)]
        }
    }

    private func fullPath(of file: StoredFile) -> String { "\(root)/\(file.path)" }
}
