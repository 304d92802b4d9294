import Foundation

/// File-system operations whose changes survive a power cut once they have returned. Every function blocks.
public enum FileSystem {
    public static func exists(_ path: String) -> Bool {
        access(path, F_OK) == 0
    }

    /// Creates a folder, and its missing parents, for the current user alone.
    public static func createFolder(_ path: String) throws(SystemError) {
        guard !exists(path) else { return }
        try createFolder(parent(of: path))
        if mkdir(path, 0o700) != 0, case let code = errno, code != EEXIST {
            throw SystemError("create \(path)", code: code)
        }
        try File(reading: parent(of: path)).sync()
    }

    /// Gives a file its final name in one step, replacing any file of that name. Sync the contents first.
    public static func move(_ source: String, to destination: String) throws(SystemError) {
        try createFolder(parent(of: destination))
        try systemCall("move \(source) to \(destination)") { rename(source, destination) }
        try File(reading: parent(of: destination)).sync()
    }

    /// Removes a file or a whole folder. Best effort: for clearing up, where a leftover does no harm.
    public static func discard(_ path: String) {
        if unlink(path) != 0, errno != ENOENT { try? FileManager.default.removeItem(atPath: path) }
    }

    /// Removes a file, if there is one.
    public static func remove(_ path: String) throws(SystemError) {
        guard exists(path) else { return }
        if unlink(path) != 0, case let code = errno, code != ENOENT { throw SystemError("remove \(path)", code: code) }
    }

    /// The names in a folder. The list is empty if the path is missing or is a file.
    public static func names(in folder: String) throws(SystemError) -> [String] {
        do {
            return try FileManager.default.contentsOfDirectory(atPath: folder)
        } catch {
            if access(folder + "/", R_OK) != 0, [ENOENT, ENOTDIR].contains(errno) { return [] }
            throw SystemError("list \(folder)", code: errno == 0 ? EIO : errno)
        }
    }

    public static func availableBytes(at path: String) throws(SystemError) -> Int {
        var status = statvfs()
        try systemCall("measure the free space at \(path)") { statvfs(path, &status) }
        return Int(clamping: UInt64(status.f_bavail) * UInt64(status.f_frsize))
    }

    /// The size of the whole file system that holds the path.
    public static func totalBytes(at path: String) throws(SystemError) -> Int {
        var status = statvfs()
        try systemCall("measure the disk at \(path)") { statvfs(path, &status) }
        return Int(clamping: UInt64(status.f_blocks) * UInt64(status.f_frsize))
    }

    /// A file's size in bytes, or nil if it is missing.
    public static func size(of path: String) -> Int? {
        var status = stat()
        return stat(path, &status) == 0 ? Int(status.st_size) : nil
    }

    /// Takes a lock that lasts as long as the returned file, or the process. Nil when another process holds it.
    public static func lock(_ path: String) throws(SystemError) -> File? {
        let file = try File(path, flags: O_RDWR | O_CREAT)
        if flock(file.descriptor, LOCK_EX | LOCK_NB) == 0 { return file }
        guard case let code = errno, code != EWOULDBLOCK else { return nil }
        throw SystemError("lock \(path)", code: code)
    }

    private static func parent(of path: String) -> String {
        guard let slash = path.dropLast().lastIndex(of: "/") else { return "." }
        return slash == path.startIndex ? "/" : String(path[..<slash])
    }
}
