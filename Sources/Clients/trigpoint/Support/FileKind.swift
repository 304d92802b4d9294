import Foundation
import SystemSupport

/// The kind of file at a path, following symbolic links.
enum FileKind: Equatable {
    case file
    /// A folder. Its identity, the device and inode numbers, is the same for every path that leads to it.
    case folder(identity: [UInt64])
    case other

    init(_ path: String) throws {
        var status = stat()
        guard stat(path, &status) == 0 else {
            let error = SystemError("open it")
            // Swift has replaced the bytes that it could not decode, so the name no longer leads to the file.
            if error.isMissingFile, path.unicodeScalars.contains("\u{FFFD}") {
                throw Failure("its name is not valid UTF-8; rename it")
            }
            throw error
        }
        switch status.st_mode & S_IFMT {
        case S_IFREG: self = .file
        case S_IFDIR: self = .folder(identity: [UInt64(status.st_dev), UInt64(status.st_ino)])
        default: self = .other
        }
    }
}
