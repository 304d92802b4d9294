import Foundation
import Imaging
import SystemSupport
import TrigpointKit

extension HashedFile {
    /// Hashes a file, or returns nil if its first bytes are not those of a picture. This blocks the thread.
    init?(pictureAt path: String) throws {
        // Opening a pipe would wait for ever, and a device might never end.
        guard try FileKind(path) == .file else { throw Failure("it is not an ordinary file") }
        let absolute = path.hasPrefix("/") ? path : "\(FileManager.default.currentDirectoryPath)/\(path)"
        let file = try File(reading: absolute)
        guard PictureFormat(leadingBytes: try file.read(upTo: PictureFormat.signatureLength)) != nil else { return nil }
        try self.init(file)
    }
}
